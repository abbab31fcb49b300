add_layer(bench USES bench.base)
