"""Asks headless Chromium whether a program compiles and what it draws, and keeps the answers."""
import base64
import contextlib
import hashlib
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from dataclasses import asdict, dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Sequence

from shaders import WebProgram
from staging import Wiring

PAGE = Path(__file__).with_name("reference.html")
START_SECONDS = 60
FPS = 60
FLAGS = [
    "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run",
    "--disable-quic", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@dataclass(frozen=True)
class View:
    width: int
    height: int
    time: float  # of frame 0
    frame: int = 0
    float_pictures: bool = False  # SwiftShader filters 8-bit ones in 16-bit integers
    nudged: bool = False  # the time and the resolution are one float larger


@dataclass(frozen=True)
class Answer:
    error: str
    picture: bytes  # RGBA, top row first; empty unless a view was asked for


class Session:
    """One Chromium process. Its page posts each answer, and the reply is the next question."""

    def __init__(self, program: str) -> None:
        self.questions: queue.Queue[bytes] = queue.Queue()
        self.answers: queue.Queue[bytes] = queue.Queue()
        session = self

        class Handler(BaseHTTPRequestHandler):
            def reply(self, body: bytes) -> None:
                self.send_response(200)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.end_headers()
                self.wfile.write(body)

            def do_GET(self) -> None:
                self.reply(PAGE.read_bytes())

            def do_POST(self) -> None:
                session.answers.put(self.rfile.read(int(self.headers["Content-Length"])))
                self.reply(session.questions.get())

            def log_message(self, format: str, *args: object) -> None:
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # Chromium refuses to start as root with its sandbox on.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [program, *FLAGS, *as_root, f"--user-data-dir={self.profile.name}",
             f"http://127.0.0.1:{self.server.server_port}/"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            self.answers.get(timeout=START_SECONDS)
        except queue.Empty:
            self.close()
            raise SystemExit(f"{program} did not load the reference page") from None

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.server.shutdown()
        self.server.server_close()
        self.profile.cleanup()


class Browser:
    def __init__(self, program: str, cache: Path, seconds: float) -> None:
        self.program, self.cache, self.seconds = program, cache, seconds
        self.session: Session | None = None
        cache.mkdir(parents=True, exist_ok=True)

    def close(self) -> None:
        if self.session:
            self.session.close()
        self.session = None

    def put(self, question: bytes) -> bytes:
        self.session = self.session or Session(self.program)
        self.session.questions.put(question)
        try:
            answer = self.session.answers.get(timeout=self.seconds)
        except queue.Empty:
            self.close()
            return json.dumps({"error": "out of time", "picture": ""}).encode()
        # A page that loses its context twice is refused WebGL from then on.
        if b"context was lost" in answer:
            self.close()
        return answer

    def ask(self, program: WebProgram, view: View | None = None,
            wiring: Sequence[Wiring] = ()) -> Answer:
        """A view needs the wiring of each source. Its files travel in the question."""
        question = json.dumps(
            {"version": program.version, "sources": program.sources,
             "view": view and {**asdict(view), "fps": FPS}, "wiring": list(map(asdict, wiring))},
            default=lambda file: base64.b64encode(file.read_bytes()).decode()).encode()
        kept = self.cache / hashlib.sha256(question).hexdigest()
        if not kept.exists():
            kept.write_bytes(self.put(question))
        answer = json.loads(kept.read_bytes())
        pixels = base64.b64decode(answer["picture"])
        stride = 4 * view.width if view else 1
        rows = [pixels[at:at + stride] for at in range(0, len(pixels), stride)]
        return Answer(answer["error"], b"".join(reversed(rows)))
