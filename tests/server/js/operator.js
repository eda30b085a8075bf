// The verbs of `control.js` for a server that is not ours, done by an operator's account with the game's commands.
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')
const { serve } = require('./channel')

const [channel, { host, port, username, auth }] = process.argv.slice(2).map((argument) => JSON.parse(argument))
const COMMAND_MS = 100
const HUNGER_MS = 2000

const bot = mineflayer.createBot({ host, port, username, auth, physicsEnabled: false })
for (const trouble of ['error', 'kicked']) {
  bot.on(trouble, (reason) => {
    console.error(`The operator ${username} could not stay on ${host}:${port}:`, reason)
    process.exit(1)
  })
}

async function run (...commands) {
  for (const command of commands) bot.chat(`/${command}`)
  await sleep(COMMAND_MS)
}

const spaced = (point) => point.join(' ')
/** A whole number would mean the middle of its block. */
const exactly = (point) => spaced(point.map((value) => value.toFixed(3)))

const verbs = {
  fill (low, high, name, properties = {}) {
    const state = Object.entries(properties).map((pair) => pair.join('=')).join(',')
    return run(`fill ${spaced(low)} ${spaced(high)} ${name}${state && `[${state}]`}`)
  },
  block (at) {
    const block = bot.blockAt(new Vec3(...at))
    return { name: block.name, properties: block.getProperties() }
  },
  time: (ticks) => run(`time set ${ticks}`),
  drop: (name, count, at) => run(`summon item ${exactly(at)} {Item:{id:"${name}",count:${count}}}`),
  summon: (name, at, still) => run(`summon ${name} ${exactly(at)} {NoAI:${Number(still)}b}`),
  sweep: () => run('kill @e[type=!player,distance=..40]', 'kill @e[type=item,distance=..40]'),
  give: (name, item, count, { wear }) => run(`give ${name} ${item}${wear ? `[damage=${wear}]` : ''} ${count}`),
  clear: (name) => run(`clear ${name}`),
  teleport: (name, at) => run(`tp ${name} ${exactly(at)}`),
  kill: (name) => run(`kill ${name}`),
  announce: (text) => run(`tellraw @a ${JSON.stringify(text)}`),
  /** No command sets these, so effects bring them to full or to somewhat less. */
  async vitals (name, { food }) {
    if (food === 20) return run(`effect give ${name} saturation 1 20`, `effect give ${name} instant_health 1 5`)
    await run(`effect give ${name} hunger 4 255`)
    await sleep(2 * HUNGER_MS)
  }
}

once(bot, 'spawn').then(async () => {
  await run('gamemode spectator', `tp ${bot.username} 0.5 80 0.5`, 'difficulty normal')
  await bot.waitForChunksToLoad()
  serve(channel, verbs)
})
