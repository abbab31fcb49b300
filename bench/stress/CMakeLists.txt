add_layer(bench USES bench.run bench.study bench.tools)
