add_layer(bench USES bench.process bench.render)
