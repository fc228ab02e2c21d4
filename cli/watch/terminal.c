#include "watch/terminal.h"

#include "support/files.h"

#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, with no cursor and no wrapping; and back. */
#define ENTER "\033[?1049h\033[?25l\033[?7l\033[2J"
#define LEAVE "\033[0m\033[?7h\033[?25h\033[?1049l"
#define DELETE_IMAGES "\033\\\033_Ga=d,d=A,q=2\033\\"

static struct {
    struct termios usual, raw;
    bool has_keyboard, has_graphics;
    pid_t guardian;
} terminal;

/* A terminal that has gone is noticed when the next picture is drawn. */
static void put(const char *codes) { (void)write_all(STDOUT_FILENO, codes, strlen(codes)); }

/* Returns -1 if none comes in time. */
static int next_byte(int milliseconds) {
    struct pollfd keyboard = {terminal_keyboard(), POLLIN, 0};
    unsigned char byte = 0;
    if (keyboard.fd < 0 || poll(&keyboard, 1, milliseconds) <= 0) return -1;
    if (read(keyboard.fd, &byte, 1) == 1) return byte;
    terminal.has_keyboard = false;
    return -1;
}

/* Every terminal answers the second question, so a lack of graphics costs no wait. */
static bool ask_for_graphics(void) {
    const char *name = getenv("TERM");
    /* These do not pass the question on, and some would take it for a window title. */
    if (!terminal.has_keyboard || !name || starts_with(name, "tmux") ||
        starts_with(name, "screen") || same(name, "linux") || getenv("TMUX"))
        return false;
    put("\033_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\033\\\033[c");
    char answer[256] = "";
    for (size_t size = 0; size + 1 < sizeof answer; size++) {
        const int byte = next_byte(1000);
        if (byte < 0 || (byte == 'c' && strstr(answer, "\033[?"))) break;
        answer[size] = (char)byte;
    }
    return strstr(answer, "\033_Gi=1;OK") != NULL;
}

static void restore(void) {
    put(terminal.has_graphics ? DELETE_IMAGES LEAVE : LEAVE);
    /* After a kill, the shell may already have set modes of its own. */
    struct termios now;
    if (tcgetattr(STDIN_FILENO, &now) == 0 && now.c_lflag == terminal.raw.c_lflag &&
        now.c_cc[VSUSP] == terminal.raw.c_cc[VSUSP])
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &terminal.usual);
}

/* No handler runs on SIGKILL, so a second process waits to restore the terminal. If it cannot be
 * started, every orderly ending still does so. */
static void post_guardian(void) {
    sigset_t all, before, orphaned;
    sigfillset(&all);
    sigemptyset(&orphaned);
    sigaddset(&orphaned, SIGUSR1);
    sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t parent = getpid();
    terminal.guardian = fork();
    if (terminal.guardian == 0) {
        int number = 0;
        if (prctl(PR_SET_PDEATHSIG, SIGUSR1) != 0) _exit(1);
        while (getppid() == parent) sigwait(&orphaned, &number);
        restore();
        _exit(0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void terminal_enter(void) {
    terminal.has_keyboard = tcgetattr(STDIN_FILENO, &terminal.usual) == 0;
    if (terminal.has_keyboard) {
        terminal.raw = terminal.usual;
        terminal.raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        terminal.raw.c_cc[VMIN] = 1;
        terminal.raw.c_cc[VTIME] = 0;
        terminal.raw.c_cc[VSUSP] = _POSIX_VDISABLE; /* it comes as a key, to leave tidily first */
        terminal.has_keyboard = tcsetattr(STDIN_FILENO, TCSANOW, &terminal.raw) == 0;
    }
    put(ENTER);
    terminal.has_graphics = ask_for_graphics();
    post_guardian();
}

void terminal_leave(void) {
    if (terminal.guardian > 0 && kill(terminal.guardian, SIGKILL) == 0)
        (void)waitpid(terminal.guardian, NULL, 0);
    terminal.guardian = 0;
    restore();
}

Screen terminal_screen(void) {
    struct winsize window = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        window = (struct winsize){.ws_col = 80, .ws_row = 24};
    Screen screen = {{window.ws_col, window.ws_row}, {1, 2}, terminal.has_graphics};
    if (screen.has_graphics) {
        const Size font = {window.ws_xpixel / window.ws_col, window.ws_ypixel / window.ws_row};
        screen.dots_per_cell = font.width && font.height ? font : (Size){8, 16};
    }
    return screen;
}

int terminal_keyboard(void) { return terminal.has_keyboard ? STDIN_FILENO : -1; }

int terminal_key(void) {
    enum { SEQUENCE_GAP_MS = 20 };
    int byte = next_byte(0);
    if (byte != '\033') return byte < 0 ? KEY_NONE : byte;
    byte = next_byte(SEQUENCE_GAP_MS);
    if (byte != '[' && byte != 'O') return KEY_NONE;
    const int first = byte = next_byte(SEQUENCE_GAP_MS);
    while (byte >= ' ' && byte < '@') byte = next_byte(SEQUENCE_GAP_MS);
    if (byte >= 'A' && byte <= 'D') return KEY_UP + byte - 'A';
    return byte == 'H' || (byte == '~' && first == '1') ? KEY_HOME : KEY_NONE;
}
