// A command is a generator. It yields to wait a tick, returns on success and throws `Failure` otherwise.
// Cancelling it runs its `finally` blocks at once, before the next command sends anything.

/** `failure` is one of Python's `Failure` values. */
class Failure extends Error {
  constructor (failure, detail) {
    super(detail)
    this.failure = failure
  }
}

/** Wait for a condition, which is also checked between ticks as the server answers. Returns whether it held. */
function* until (condition, ticks) {
  for (let left = ticks; left > 0 && !condition(); left--) yield condition
  return Boolean(condition())
}

module.exports = { Failure, until }
