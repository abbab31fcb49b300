add_layer(bench USES bench.study)
