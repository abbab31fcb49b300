add_layer(bench USES bench.run bench.tools)
