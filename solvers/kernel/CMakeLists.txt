# blocks.c is compiled once for each kernel, in domains/.
add_layer(solvers USES solvers.containers SOURCES problem.c replay.c)
