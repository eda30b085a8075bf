// Sends the user's commands on joining. They go by the clock, as a login plugin may hold back the whole world.
const { holdsSecret } = require('./secrets')

/** AuthMe kicks whoever uses a command in their first second. */
const FIRST_MS = 1500
/** Time for a password to be checked, and too slow to count as spam. */
const NEXT_MS = 1000

class OnJoin {
  /** The logins that the present server has not been sent, as it is not the one that was joined first. */
  withheld = []

  constructor (bot, commands) {
    this.client = bot._client
    this.waiting = [...commands]
    /** Whether all have been sent, and have had time to work. */
    this.done = !commands.length
    this.client.on('start_configuration', () => this.stop())
    // Once a connection: `/server` would otherwise never let it rest, and another server would log the password.
    this.client.on('login', () => {
      this.withheld = commands.filter((command) => holdsSecret(command) && !this.waiting.includes(command))
      this.after(FIRST_MS)
    })
  }

  /** A server behind a proxy may have a login of its own, and then asks for it by name. */
  hear (announcement) {
    const words = announcement.toLowerCase().split(/[^\w/:-]+/)
    const asked = this.withheld.filter((command) => words.includes(command.split(' ')[0].toLowerCase()))
    if (!asked.length) return
    this.withheld = this.withheld.filter((command) => !asked.includes(command))
    this.waiting.unshift(...asked)
    if (!this.timer) this.after(NEXT_MS)
  }

  after (ms) {
    this.stop()
    this.timer = setTimeout(() => this.next(), ms)
  }

  next () {
    this.stop()
    if (!this.waiting.length) {
      this.done = true
      return
    }
    this.client.chat(this.waiting.shift())
    this.after(NEXT_MS)
  }

  stop () {
    clearTimeout(this.timer)
    this.timer = null
  }
}

module.exports = { OnJoin }
