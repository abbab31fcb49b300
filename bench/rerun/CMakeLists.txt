add_layer(bench USES bench.stress)
