# A Slurm cluster of one node, on loopback, run by the current user from a scratch folder.

free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

write_slurm_conf() {
    cat << END
ClusterName=shadervid
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$1/munge.socket,cred_expire=5
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
END
}

node_is_idle() {
    [ "$(sinfo --noheader --format %t)" = idle ]
}

# start_daemon FOLDER PROGRAM ARGS...
start_daemon() {
    "${@:2}" > "$1/$2.log" 2>&1 3>&- &
    echo $! >> "$1/daemons"
}

start_cluster() {
    local folder=$1 PATH=$PATH:/usr/sbin
    mkdir -p "$folder/state" "$folder/spool"
    export SLURM_CONF=$folder/slurm.conf
    write_slurm_conf "$folder" > "$SLURM_CONF"
    (umask 077 && head -c 128 /dev/urandom > "$folder/munge.key")
    start_daemon "$folder" munged --foreground --force --key-file "$folder/munge.key" \
        --socket "$folder/munge.socket" --pid-file "$folder/munge.pid" --seed-file "$folder/munge.seed"
    eventually test -S "$folder/munge.socket"
    start_daemon "$folder" slurmctld -D
    start_daemon "$folder" slurmd -D -N node
    eventually node_is_idle || { tail "$folder"/*.log >&2; return 1; }
}

stop_cluster() {
    [ -f "$1/daemons" ] || return 0
    scancel --user "$(id -un)" || true
    for daemon in $(tac "$1/daemons"); do
        kill "$daemon" && eventually is_gone "$daemon"
    done
}
