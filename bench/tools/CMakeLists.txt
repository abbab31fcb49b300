add_layer(bench USES bench.results)
