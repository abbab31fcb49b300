target_sources(searchbench_harness PRIVATE arguments.c corpus.c machine.c memory.c messages.c)
