#pragma once

/* `asked`, or for 0 all the CPUs that this process's affinity mask and cgroup quota allow. */
int cpus_to_use(int asked);
