import { execFile } from "node:child_process";
import { shellQuote } from "../commands/script.ts";

/**
 * How a command gets Unix sockets of its own while those outside stay out of reach.
 * - `landlock` (recent Linux): the kernel refuses a socket that was made outside the command.
 * - `paths` (macOS): sockets are allowed in the commands' temporary folders only.
 * - `loopback` (other Linux): no Unix socket can be opened, and Node's become private loopback ports.
 */
export type SocketRule = "landlock" | "paths" | "loopback";

const PERL = "/usr/bin/perl";

/**
 * Node cannot make system calls, and Perl is part of most systems. 444 to 446 are Landlock's calls on every
 * architecture that the sandbox runs on. Any ruleset forbids moves between folders unless it allows them.
 */
const LANDLOCK = `
$SIG{__WARN__} = sub {};
my ($refer, $resolve_unix) = (1 << 13, 1 << 16);
my $handled = pack("Q", $refer | $resolve_unix);
my $rules = syscall(444, $handled, 8, 0);
$rules >= 0 && open(my $root, "<", "/") or die "Landlock: $!\\n";
my $moves = pack("Ql", $refer, fileno($root));
syscall(445, $rules, 1, $moves, 0) == 0 && syscall(446, $rules, 0) == 0 or die "Landlock: $!\\n";
delete $ENV{PERL_BADLANG};
exec { $ARGV[0] } @ARGV or die "$ARGV[0]: $!\\n";
`;

/**
 * Shell text that becomes the program after it, which then reaches only its own sockets. It fails closed.
 * With `-t`, no variable of the command's can make Perl load code before that.
 */
export const UNDER_LANDLOCK = `PERL_BADLANG=0 exec ${PERL} -t -e ${shellQuote(LANDLOCK)} --`;

/** Landlock's ninth version is the first that knows sockets. */
const HAS_LANDLOCK = "exit(syscall(444, 0, 0, 1) >= 9 ? 0 : 1)";

export function socketRule(): Promise<SocketRule> {
  if (process.platform !== "linux") return Promise.resolve("paths");
  if (process.env.MUSTER_PORTABLE === "1") return Promise.resolve("loopback");
  return new Promise((resolve) => {
    execFile(PERL, ["-e", HAS_LANDLOCK], { env: {} }, (error) => resolve(error ? "loopback" : "landlock"));
  });
}

/**
 * Loaded into each Node process of a command under `loopback`. A server that asks for a socket gets a port in
 * the command's own network, and a file at the socket's path names it. This grants nothing new.
 */
export const NODE_SOCKETS = `
const fs = require("fs");
const { Server, Socket } = require("net");
const MARK = "muster-socket ";
const pathOf = (target) => (typeof target === "string" && !(Number(target) >= 0) ? target : target && target.path);
const fileOf = (path) => (path[0] === "\\0" ? __dirname + "/socket-" + encodeURIComponent(path) : path);

const { listen } = Server.prototype;
Server.prototype.listen = function (target, ...rest) {
  const path = pathOf(target);
  if (typeof path !== "string" || !path) return listen.apply(this, arguments);
  const file = fileOf(path);
  let fd;
  try {
    fd = fs.openSync(file, "wx");
  } catch (error) {
    if (error.code === "EEXIST") error.code = "EADDRINUSE";
    process.nextTick(() => this.emit("error", error));
    return this;
  }
  // Without a host the port is bound at once, as a socket is.
  listen.call(this, { port: 0, exclusive: true, signal: target.signal }, ...rest.filter((arg) => typeof arg === "function"));
  fs.writeSync(fd, MARK + (this.address() || {}).port);
  fs.closeSync(fd);
  this.address = () => path;
  this.close = (...args) => {
    delete this.address;
    delete this.close;
    try { fs.unlinkSync(file); } catch {}
    return this.close(...args);
  };
  return this;
};

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [target, done] = Array.isArray(args[0]) ? args[0] : args;
  const path = pathOf(target);
  if (typeof path !== "string" || !path) return connect.apply(this, args);
  let text = "";
  try {
    if (fs.statSync(fileOf(path)).isFile()) text = fs.readFileSync(fileOf(path), "latin1");
  } catch (error) {
    this.connecting = true;
    process.nextTick(() => this.destroy(error));
    return this;
  }
  if (!text.startsWith(MARK)) return connect.apply(this, args);
  const options = { ...(typeof target === "object" && target), path: undefined, host: "127.0.0.1" };
  return connect.call(this, { ...options, port: Number(text.slice(MARK.length)) }, done);
};
`;
