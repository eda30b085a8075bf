// The one function that Python calls: orders go in and reports come out, each as one JSON string.
const { format } = require('node:util')
const { clean } = require('./secrets')
const { Session } = require('./session')

const LOG_LINES_KEPT = 50
const GOODBYE_MS = 200
const COLUMNS_A_POLL = 16 // shared out, so that a crowd crossing into new land stalls nobody

const sessions = new Map()
let log = []

function note (...parts) {
  // An error's other fields may hold a whole client, with its account's token.
  const told = parts.map((part) => part instanceof Error ? part.stack : part)
  if (log.length < LOG_LINES_KEPT) log.push(clean(format(...told)))
}

// Python and Node talk over stderr, so what libraries print must go elsewhere.
for (const level of ['debug', 'info', 'log', 'warn', 'error', 'trace']) console[level] = note
process.removeAllListeners('warning')
for (const trouble of ['warning', 'uncaughtException', 'unhandledRejection']) {
  process.on(trouble, (error) => note(error))
}

// A terminal's Ctrl-C reaches Node too. Python decides what follows, and its end is the end of stdin.
process.on('SIGINT', () => {})
process.stdin.on('close', () => {
  setTimeout(() => process.exit(), GOODBYE_MS)
  for (const session of sessions.values()) session.quit()
})

const ORDERS = {
  join ({ seat, login }) {
    sessions.set(seat, new Session(login))
  },
  start ({ seat, handle, limb, command, click }) {
    sessions.get(seat)?.start(handle, limb, { ...command, click })
  },
  cancel ({ seat, handle }) {
    sessions.get(seat)?.cancel(handle)
  },
  quit ({ seat }) {
    sessions.get(seat)?.quit()
    sessions.delete(seat)
  }
}

function exchange (request) {
  const { orders, polled } = JSON.parse(request)
  for (const order of orders) ORDERS[order.type](order)

  const loading = polled.filter((seat) => sessions.get(seat)?.chunks?.fresh.size)
  const share = Math.ceil(COLUMNS_A_POLL / (loading.length || 1))
  const reports = {}
  for (const seat of polled) reports[seat] = sessions.get(seat)?.report(share)
  const reply = JSON.stringify({ reports, log })
  log = []
  return reply
}

module.exports = { exchange, sessions }
