add_layer(bench USES bench.render)
