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
    [[ -z ${CLUSTER:-} ]] || empty_the_queue
}

cancel_held_task() {
    eventually test -s held
    rm hold
    scancel "$(<held)"
}

# queue FORMAT: a line for the array, then one for the last job.
queue() {
    SLURM_BITSTR_LEN=0 squeue --all --noheader --sort=i --format="$1"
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
    # The variables reach the last job too, and none of them may change what is submitted.
    SBATCH_ARRAY_INX=1-2 SBATCH_WAIT=1 SBATCH_MEM_PER_CPU=1M SBATCH_EXPORT=NONE SBATCH_ERROR=astray \
        SBATCH_JOB_NAME=other SBATCH_TIMELIMIT=1 SLURM_MEM_PER_CPU=1 "$slurm" --out "$out" "${experiment[@]}"
    eventually test -s held
    # Two runs of 100 s and ten minutes to spare; a tenth over 1 GiB and two to spare.
    equals "$(squeue --noheader --jobs="$(<held)" --format='%l %m %c')" "14:00 3174M 1"
    run -2 "$slurm" --out "$out" --resume
    contains "$output" "still queued"
    cancel_held_task
    eventually queue_is_empty
    check_result
    equals "$(find "$out/logs" -name 'last-job-*' | wc -l)" 2
    [[ ! -e astray ]]
}

@test "Slurm: without retries, --resume submits what is missing" {
    "$slurm" --out "$out" --retries 0 "${experiment[@]}"
    cancel_held_task
    eventually queue_is_empty
    contains "$(<"$out/status")" "shards 2 miss runs"
    [[ ! -e $out/result ]]

    (cd / && eval "$(sed 's/.*go on with: //' "$OLDPWD/$out/status") --wait")
    check_result
    run -0 "$slurm" --out "$out" --resume
    contains "$output" "nothing is missing"
}

@test "Slurm: bad input submits nothing, and a folder is never reused" {
    run -2 "$slurm" --out "$out" --solvers quick three.tiles
    [[ ! -e $out ]]
    run -2 "$slurm" --out . three.tiles
    contains "$output" "exists"
    for option in --throttle=0 --throttle=two --sbatch=--array=1-3% --sbatch={--wait,-a,-Ma\,b}; do
        run -2 "$slurm" --out "$out" "$option" three.tiles
        [[ ! -e $out ]]
    done
    queue_is_empty
}

@test "Slurm: an array may be as large as max_array_tasks, whichever shards are missing" {
    many=(--sbatch --hold --solvers astar:manhattan --repeats 500 --time-limit 20000 three.tiles)
    run -2 "$slurm" --out "$out" --shards 1201 "${many[@]}"
    contains "$output" "at most 1200 tasks"
    "$slurm" --out "$out" "${many[@]}"
    equals "$(queue %K | xargs)" "1-1200 N/A"

    empty_the_queue
    for shard in 1 {4..204..2}; do
        SLURM_ARRAY_TASK_ID=$shard "$out/job" --out "$out" --as-task &>/dev/null
    done
    run -0 "$slurm" --out "$out" --resume
    contains "$output" "1098 of 1200 shards"
    equals "$(queue %K | xargs)" "2-3,$(seq -s, 5 2 199),201-1200 N/A"
}

@test "Slurm: the last request for memory replaces the script's, and a refused one is forgotten" {
    "$slurm" --out "$out" --sbatch --hold --sbatch --mem-per-cpu=300M --jobs 2 "${experiment[@]}"
    equals "$(queue %m | xargs)" "300M 300M"
    contains "$(scontrol show job)" "MinCPUsNode=2 MinMemoryCPU=300M"
    empty_the_queue
    run -1 "$slurm" --out "$out" --resume --sbatch --no-such-option
    hint=${output##*override the request with: }
    eval "${hint% OPTION} --mem --sbatch 500M"
    equals "$(queue %m | xargs)" "500M 500M"
}

@test "Slurm: a throttle holds for the array alone, and is kept" {
    "$slurm" --out "$out" --sbatch --hold --throttle 1 "${experiment[@]}"
    equals "$(queue %K | xargs)" "1-3%1 N/A"
    empty_the_queue
    "$slurm" --out "$out" --resume --sbatch -a --sbatch 1-9%3
    equals "$(queue %K | xargs)" "1-3%3 N/A"
    for array in --sbatch=--array=1-4%2 ""; do
        empty_the_queue
        "$slurm" --out "$out" --resume ${array:+"$array"}
        equals "$(queue %K | xargs)" "1-3%2 N/A"
    done
}

@test "Slurm: the array waits for a given dependency, and the last job for the array" {
    first=$(sbatch --parsable --hold --wrap true)
    "$slurm" --out "$out" --sbatch "--dependency=afterok:$first" "${experiment[@]}"
    equals "$(queue %E | xargs)" "(null) afterok:$first(unfulfilled) afterany:$((first + 1))_*(unfulfilled)"
}

@test "Slurm: queued jobs are seen on a hidden partition, and whatever squeue is told to show" {
    # Nothing is hidden from root.
    mkdir bin
    printf '#!/bin/sh\nexec setpriv --reuid=nobody --regid=nogroup --clear-groups %s "$@"\n' \
        "$(type -P squeue)" >bin/squeue
    chmod +x bin/squeue
    SBATCH_PARTITION=hidden "$slurm" --out "$out" --sbatch --hold "${experiment[@]}"
    run -0 bin/squeue --noheader
    equals "$output" ""
    for setting in "PATH=$PWD/bin:$PATH" SQUEUE_{PARTITION=main,STATES=running,USERS=nobody,ACCOUNT=other}; do
        run -2 env "$setting" "$slurm" --out "$out" --resume
        contains "$output" "still queued"
    done
    equals "$(queue %P | xargs)" "hidden hidden"
    eval "${output##*run: }"
    eventually queue_is_empty
    SQUEUE_STATES=all "$slurm" --out "$out" --resume
}

@test "Slurm: options that the script does not know reach a task word for word" {
    cat >program <<'END'
#!/bin/sh
printf '%s\n' "$@" >words
printf '%s\n' "missing 1" "time_limit_s 1" "memory_limit_bytes 1" "jobs 1" "threads 1"
END
    chmod +x program
    # shellcheck disable=SC2016 # The shell must leave them alone.
    words=(--flag --pattern 'n=^\s*"([0-9]+)" $(id) `id` *' --list 'w={1,2}' "" $'a\ndeclare b' -- --wait)
    SEARCHBENCH=./program "$slurm" --out "$out" --sbatch --hold "${words[@]}"
    rm words
    SLURM_ARRAY_TASK_ID=1 "$out/job" --out "$out" --as-task
    equals "$(sed '1,/^4G$/d' words)" "$(printf '%s\n' "${words[@]}")"
}

@test "Slurm: a user's own puzzle reaches every shard, and the result keeps it" {
    cp "$ROOT/docs/examples/hanoi/hanoi.psvn" .
    printf '%s\n' "1 0 0 0 1 0 0 0 1 0 0 0" "1 0 0 0 0 0 0 1 0 0 0 1" >states.txt
    "$slurm" --out "$out" --wait --shards 2 --puzzle hanoi.psvn --solvers astar --isolate --memory-limit 1G states.txt
    equals "$(column_of length "$out/result/runs.csv" | sort | xargs)" "1 5"
    cmp hanoi.psvn "$out"/result/stored-inputs/plugins/*/hanoi.psvn
}

@test "Slurm: --resume keeps a result that was extended, and --scratch need not exist on the login node" {
    rm hold
    "$slurm" --out "$out" --wait "${experiment[@]}"
    searchbench run --out "$out/result" --resume --jobs 1 --threads 1 --time-limit 100 --memory-limit 1G \
        --solvers packed-bfs three.tiles
    rm "$out/status"
    "$slurm" --out "$out" --resume --wait
    equals "$(grep -c packed-bfs "$out/result/runs.csv")" 3
    run -0 "$slurm" --out elsewhere --sbatch --hold --scratch /on/the/nodes "${experiment[@]}"
    for ambiguous in --time=60 --mem=16G; do
        run -2 "$slurm" --out refused $ambiguous "${experiment[@]}"
        contains "$output" "write --sbatch $ambiguous"
    done
}
