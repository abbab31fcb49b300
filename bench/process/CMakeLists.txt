add_layer(bench USES bench.plan)
