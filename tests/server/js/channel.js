// Answers Python's calls, a line of JSON each way, and ends the process when Python is gone.
const { Socket } = require('node:net')
const { createInterface } = require('node:readline')

async function serve (fd, verbs) {
  process.on('SIGINT', () => {})
  const socket = new Socket({ fd }).on('error', () => process.exit())
  for await (const line of createInterface({ input: socket })) {
    const [verb, ...values] = JSON.parse(line)
    try {
      socket.write(JSON.stringify({ value: await verbs[verb](...values) }) + '\n')
    } catch (error) {
      socket.write(JSON.stringify({ error: error.stack }) + '\n')
    }
  }
  process.exit()
}

module.exports = { serve }
