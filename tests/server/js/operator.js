// The verbs of `control.js` for a server that is not ours, done by an operator's account with the game's commands.
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const { Vec3 } = require('vec3')
const { Session } = require('../../../sapwood/bridge/mineflayer/js/session')
const { serve } = require('./channel')

const [channel, { host, port, username }] = process.argv.slice(2).map((argument) => JSON.parse(argument))
const TICK_MS = 50
const ANSWER_MS = 2000
const JOINING_MS = 15_000
const JOINING_TRIES = 6
const HUNGER_MS = 1500
const SWEPT = 20

/** Pumpkin can lose a newcomer's first chunks, and only joining again brings them. */
async function join () {
  for (let tries = 0; tries < JOINING_TRIES; tries++) {
    const session = new Session({ host, port, username, auth: 'offline', view_distance: 2, on_join: [] })
    for (let waited = 0; waited < JOINING_MS; waited += TICK_MS) {
      if (session.inPlay || session.ended) return session
      await sleep(TICK_MS)
    }
    session.quit()
    await sleep(ANSWER_MS)
  }
  throw new Error(`${username} was shown no world on ${host}:${port}; see its log.`)
}

let joined
async function inPlay () {
  const session = await (joined ??= join())
  if (session.ended) throw new Error(`${username} is not on ${host}:${port}: ${session.news.ended.detail}`)
  session.bot.physics.gravity = 0 // It watches from above the stage.
  return session.bot
}

/** Run commands one by one. Returns the server's words if it refuses the last, which it does in red. */
async function run (...commands) {
  const { _client: client, plainText } = await inPlay()
  let refusal
  for (const command of commands) {
    const signal = AbortSignal.timeout(command.startsWith('tp ') ? 2 * TICK_MS : ANSWER_MS) // Pumpkin is silent on it.
    const answer = once(client, 'systemChat', { signal }).catch(() => [{}])
    client.chat(`/${command}`)
    const [{ formattedMessage: message = '' }] = await answer
    refusal = message.includes('"red"') ? `/${command}: ${plainText(message)}` : undefined
    if (refusal) await sleep(TICK_MS) // It may have a second line.
  }
  return refusal
}

const spaced = (point) => point.join(' ')
/** A whole number would mean the middle of its block. */
const exactly = (point) => spaced(point.map((value) => value.toFixed(3)))

serve(channel, {
  run,
  fill (low, high, name, properties = {}) {
    const state = Object.entries(properties).map((pair) => pair.join('=')).join(',')
    return run(`fill ${spaced(low)} ${spaced(high)} ${name}${state && `[${state}]`}`)
  },
  async block (at) {
    await sleep(2 * TICK_MS) // Another player may have heard of a change first.
    const block = (await inPlay()).blockAt(new Vec3(...at))
    return { name: block?.name, properties: block?.getProperties() }
  },
  time: (ticks) => run(`time set ${ticks}`),
  drop: (name, count, at) => run(`summon item ${exactly(at)} {Item:{id:"${name}",count:${count}}}`),
  summon: (name, at, still) => run(`summon ${name} ${exactly(at)}${still ? ' {NoAI:1b}' : ''}`),
  /** By UUID, as not every server has the game's selectors. */
  async sweep (around) {
    const middle = new Vec3(...around)
    const near = ({ uuid, type, position }) => uuid && type !== 'player' && position.distanceTo(middle) < SWEPT
    await run(...Object.values((await inPlay()).entities).filter(near).map(({ uuid }) => `kill ${uuid}`))
  },
  give (name, item, count, { wear, potion }) {
    const components = potion ? `[potion_contents={potion:"minecraft:${potion}"}]` : wear ? `[damage=${wear}]` : ''
    return run(`give ${name} ${item}${components} ${count}`)
  },
  levels: (name, levels) => run(`xp set ${name} ${levels} levels`),
  clear: (name) => run(`clear ${name}`),
  teleport: (name, at) => run(`tp ${name} ${exactly(at)}`),
  kill: (name) => run(`kill ${name}`),
  /** No command sets these, so effects bring them to full or to somewhat less. */
  async vitals (name, { food }) {
    if (food === 20) return run(`effect give ${name} saturation 1 20`, `effect give ${name} instant_health 1 5`)
    await run(`effect give ${name} hunger 1 255`)
    await sleep(HUNGER_MS)
  }
})
