#pragma once

/* The CPUs that this process's affinity mask and cgroup quota allow. */
int available_cpus(void);
