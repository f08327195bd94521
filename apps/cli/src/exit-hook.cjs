// The bundle gives proper-lockfile this in place of signal-exit, which would take over the signals of any
// program that uses the library. A lock that a signal leaves behind is recovered like any dead holder's.
module.exports = (/** @type {() => void} */ cleanUp) => process.once("exit", cleanUp);
