add_layer(bench USES bench.plan bench.render)
