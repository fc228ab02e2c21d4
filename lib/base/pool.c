#include "base/pool.h"

#include <time.h>

enum { STACK_BYTES = 64 << 20, WATCH_NANOSECONDS = 50000000, SECOND = 1000000000 };

typedef struct {
    Pool *pool;
    pthread_t thread;
} Worker;

struct Pool {
    Log *log;
    Worker *workers;
    int count;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t work_came, work_ended;
    PoolTask *task;
    void *context;
    int tasks, started, ended;
    bool closing;
};

static void *work(void *context) {
    const Worker *worker = context;
    Pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->started == pool->tasks) {
            pthread_cond_wait(&pool->work_came, &pool->lock);
            continue;
        }
        const int task = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        if (pool->log->status == SV_OK)
            pool->task(pool->context, task, (int)(worker - pool->workers));
        pthread_mutex_lock(&pool->lock);
        if (++pool->ended == pool->tasks) pthread_cond_signal(&pool->work_ended);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_threads(Pool *pool, int threads) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (; pool->count < threads; pool->count++) {
        Worker *worker = &pool->workers[pool->count];
        worker->pool = pool;
        if (pthread_create(&worker->thread, &attributes, work, worker) != 0) break;
    }
    pthread_attr_destroy(&attributes);
    return pool->count == threads ||
           fail(pool->log, SV_DEVICE, "cannot start %d threads; try fewer with --threads", threads);
}

Pool *pool_open(Log *log, int threads) {
    Pool *pool = allocate(log, 1, sizeof *pool);
    if (!pool) return NULL;
    *pool = (Pool){.log = log,
                   .workers = allocate(log, (size_t)threads, sizeof *pool->workers),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .work_came = PTHREAD_COND_INITIALIZER,
                   .work_ended = PTHREAD_COND_INITIALIZER};
    if (pool->workers && start_threads(pool, threads)) return pool;
    pool_close(pool);
    return NULL;
}

static void wait_a_while(Pool *pool) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += WATCH_NANOSECONDS;
    until.tv_sec += until.tv_nsec / SECOND;
    until.tv_nsec %= SECOND;
    pthread_cond_clockwait(&pool->work_ended, &pool->lock, CLOCK_MONOTONIC, &until);
}

bool pool_run(Pool *pool, Log *log, int count, PoolTask *task, void *context) {
    if (!pool) {
        for (int i = 0; i < count && may_continue(log); i++) task(context, i, 0);
        return may_continue(log);
    }
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->tasks = count;
    pool->started = pool->ended = 0;
    for (int i = 0; i < MIN(count, pool->count); i++) pthread_cond_signal(&pool->work_came);
    while (pool->ended < count) {
        wait_a_while(pool);
        may_continue(log);
    }
    pthread_mutex_unlock(&pool->lock);
    return may_continue(log);
}

int pool_workers(const Pool *pool) { return pool ? pool->count : 1; }

void pool_close(Pool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_came);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->count; i++) pthread_join(pool->workers[i].thread, NULL);
    free(pool->workers);
    free(pool);
}
