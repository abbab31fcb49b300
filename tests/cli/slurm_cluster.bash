# A one-node Slurm cluster that keeps to one folder and to loopback. It needs root.

cluster_is_possible() {
    ((EUID == 0)) && type -P munged slurmctld slurmd sbatch ss >/dev/null &&
        # The daemons listen on the address of the machine's name.
        [[ $(getent ahostsv4 "$(hostname)") == 127.* ]]
}

# free_port FROM
free_port() {
    local port=$(($1 + RANDOM % 4000))
    while [[ -n $(ss -Htan "sport = :$port") ]]; do
        port=$((port + 1))
    done
    echo "$port"
}

# eventually COMMAND...: tries for a minute.
eventually() {
    local try
    for ((try = 0; try < 300; try++)); do
        "$@" && return
        sleep 0.2
    done
    echo "never came true: $*" >&2
    return 1
}

node_is_idle() {
    [[ $(sinfo --partition=main --noheader --format=%T 2>/dev/null) == idle ]]
}

queue_is_empty() {
    [[ -z $(squeue --all --noheader) ]]
}

empty_the_queue() {
    scancel --user=root && eventually queue_is_empty
}

write_configuration() {
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$(free_port 20000)
SlurmdPort=$(free_port 25000)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$1/munge.socket
SlurmUser=root
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd.pid
SlurmctldLogFile=$1/slurmctld.log
SlurmdLogFile=$1/slurmd.log
PlugStackConfig=$1/plugstack.conf
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1,max_array_tasks=1200
MaxArraySize=2001
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=32000
PartitionName=main Nodes=localhost Default=YES
PartitionName=hidden Nodes=localhost Hidden=YES
END
}

# Each daemon stays in the foreground of a job of ours, so stop_cluster knows whom to stop.
start_daemon() {
    "$@" </dev/null >>"$CLUSTER/daemons.log" 2>&1 3>&- &
    echo $! >>"$CLUSTER/pids"
}

start_cluster() {
    # munged wants a short path to its socket, with folders that everyone may enter.
    CLUSTER=$(mktemp -d)
    chmod 755 "$CLUSTER"
    export CLUSTER SLURM_CONF=$CLUSTER/slurm.conf
    mkdir "$CLUSTER/state" "$CLUSTER/spool"
    write_configuration "$CLUSTER"
    mungekey --create --keyfile="$CLUSTER/munge.key"
    start_daemon munged --foreground --socket="$CLUSTER/munge.socket" --key-file="$CLUSTER/munge.key" \
        --pid-file="$CLUSTER/munged.pid" --seed-file="$CLUSTER/munged.seed"
    eventually test -S "$CLUSTER/munge.socket"
    start_daemon slurmctld -D
    start_daemon slurmd -D -N localhost
    eventually node_is_idle || { cat "$CLUSTER/daemons.log" >&2 && return 1; }
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

stop_cluster() {
    [[ -n ${CLUSTER:-} ]] || return 0
    empty_the_queue
    local pid
    for pid in $(tac "$CLUSTER/pids"); do
        kill "$pid" && eventually has_ended "$pid"
    done
    rm -rf "$CLUSTER"
}
