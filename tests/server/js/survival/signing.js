// Signed chat by the game's rules. Each line says which of the last 20 signed lines its sender has seen, and
// from 1.21.5 gives a checksum of them. The signature covers those too, and the line's place in its session.
const { createPublicKey, verify } = require('node:crypto')
const { concat } = require('minecraft-protocol/src/transforms/binaryStream')

const WINDOW = 20
/** Only `/msg <targets> <message>`, whose message a client must sign. */
const COMMANDS = [
  { flags: { command_node_type: 0 }, children: [1] },
  { flags: { command_node_type: 1 }, children: [2], extraNodeData: { name: 'msg' } },
  argument('targets', 'minecraft:game_profile', [3]),
  argument('message', 'minecraft:message', [])
].map(({ flags, ...node }) => ({ ...node, flags: { has_redirect_node: 0, has_custom_suggestions: 0, ...flags } }))

function argument (name, parser, children) {
  return { flags: { command_node_type: 2 }, children, extraNodeData: { name, parser } }
}

/** Java's hash of a list. */
const hash = (numbers) => numbers.reduce((sum, number) => Math.imul(31, sum) + number | 0, 1)
const checksumOf = (signatures) => hash(signatures.map((bytes) => hash([...new Int8Array(bytes)]))) & 0xff || 1

class Ledger {
  /** The window, oldest first, and then the lines sent since. */
  lines = Array(WINDOW).fill(null)

  add (signature) {
    this.lines.push({ signature, acknowledged: false })
  }

  advance (count) {
    if (count > this.lines.length - WINDOW) throw new Error('more lines acknowledged than were sent')
    this.lines.splice(0, count)
  }

  /** Returns the signatures that the client says it has seen. */
  update (count, bits, checksum = 0) {
    this.advance(count)
    const seen = []
    for (let index = 0; index < WINDOW; index++) {
      const line = this.lines[index]
      if (bits[index >> 3] >> (index & 7) & 1) {
        if (!line) throw new Error('an unknown line acknowledged')
        line.acknowledged = true
        seen.push(line.signature)
      } else {
        if (line?.acknowledged) throw new Error('an acknowledged line ignored')
        this.lines[index] = null
      }
    }
    if (checksum !== 0 && (checksum & 0xff) !== checksumOf(seen)) throw new Error('checksum mismatch')
    return seen
  }
}

exports.player = (player, serv) => {
  const client = player._client
  let session
  const restart = () => { [session, player.ledger] = [null, new Ledger()] }
  restart()
  player.on('switched', restart)

  const validating = (check) => (...values) => {
    try {
      return check(...values)
    } catch (error) {
      player.kick(`Chat message validation failure: ${error.message}`)
      return false
    }
  }

  client.on('chat_session_update', ({ sessionUUID: uuid, publicKey }) => {
    session = { uuid, index: 0, key: createPublicKey({ key: publicKey, format: 'der', type: 'spki' }) }
    client.write('declare_commands', { nodes: COMMANDS, rootIndex: 0 })
  })
  client.on('message_acknowledgement', validating(({ count }) => player.ledger.advance(count)))

  /** Whether a line may be spoken. */
  player.vouch = validating((text, signature, { timestamp, salt, offset, messageCount, acknowledged, checksum }) => {
    const seen = player.ledger.update(offset ?? messageCount, acknowledged, checksum)
    if (!signature && !serv.rules.secure_chat) return true
    if (!signature || !session) throw new Error('missing profile public key')
    const signed = concat(
      'i32', 1, 'UUID', player.uuid, 'UUID', session.uuid, 'i32', session.index++, 'i64', salt,
      'i64', timestamp / 1000n, 'i32', Buffer.byteLength(text), 'pstring', text, 'i32', seen.length
    )
    if (!verify('RSA-SHA256', Buffer.concat([signed, ...seen]), session.key, signature)) {
      throw new Error('invalid signature')
    }
    return true
  })
}
