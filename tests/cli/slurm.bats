#!/usr/bin/env bats
load helpers
load slurm_cluster

setup_file() {
    ! cluster_is_possible || start_cluster
}

teardown_file() {
    stop_cluster
}

setup() {
    [[ -n ${CLUSTER:-} ]] ||
        skip "it needs root, a host name on loopback, and slurmctld, slurmd, slurm-client and munge"
    enter_scratch
    slurm=$ROOT/scripts/slurm
    out="a study's 100%"
    # The outside solver holds one instance for as long as the file `hold` exists.
    printf '%s\n' "1 0 2 3 4 5 6 7 8" "1 2 0 3 4 5 6 7 8" "1 2 5 3 4 0 6 7 8" >three.tiles
    cat >solver <<'END'
#!/bin/sh
board=$(cat)
echo "$board" >>calls
if [ -e hold ] && [ "$(echo $board)" = "1 2 0 3 4 5 6 7 8" ]; then
    echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" >held
    sleep 60
fi
echo "$board" | "$SEARCHBENCH" solve --domain tiles
END
    chmod +x solver
    touch hold
    experiment=(--shards 3 --solvers "astar:manhattan,outside" --external outside=./solver
        --time-limit 100 --memory-limit 1G three.tiles)
}

teardown() {
    [[ -z ${CLUSTER:-} ]] || scancel --partition=main
}

cancel_held_task() {
    eventually test -s held
    rm hold
    scancel "$(<held)"
}

check_result() {
    equals "$(<"$out/status")" complete
    equals "$(column_of length "$out/result/runs.csv" | sort | xargs)" "1 1 2 2 3 3"
    [[ -s $out/result/report.html ]]
    # Only the cancelled run was made twice, and only its shard was submitted twice.
    equals "$(wc -l <calls)" 4
    equals "$(find "$out/logs" -name 'shard-*' | wc -l)" 4
}

@test "Slurm: the last job resubmits a cancelled task, then merges and reports" {
    "$slurm" --out "$out" "${experiment[@]}"
    eventually test -s held
    # Two runs of 100 s and ten minutes to spare; a tenth over 1 GiB and another to spare.
    equals "$(squeue --noheader --jobs="$(<held)" --format='%l %m %c')" "14:00 2150M 1"
    run -2 "$slurm" --out "$out" --resume
    contains "$output" "still queued"
    cancel_held_task
    eventually queue_is_empty
    check_result
}

@test "Slurm: without retries, --resume submits what is missing" {
    "$slurm" --out "$out" --retries 0 "${experiment[@]}"
    cancel_held_task
    eventually queue_is_empty
    contains "$(<"$out/status")" "shards 2 miss runs"
    [[ ! -e $out/result ]]

    (cd / && "$slurm" --out "$OLDPWD/$out" --resume --wait)
    check_result
    run -0 "$slurm" --out "$out" --resume
    contains "$output" "nothing is missing"
}

@test "Slurm: bad input submits nothing, and a folder is never reused" {
    run -2 "$slurm" --out "$out" --solvers quick three.tiles
    [[ ! -e $out ]]
    run -2 "$slurm" --out . three.tiles
    contains "$output" "exists"
    queue_is_empty
}
