// Prints how many ticks prismarine-physics takes over a distance, in each gait.
const registry = require('prismarine-registry')('1.21.4')
const Block = require('prismarine-block')(registry)
const { Physics, PlayerState } = require('prismarine-physics')
const { Vec3 } = require('vec3')

const DISTANCE = Number(process.argv[2])

const blockNamed = (name) => Block.fromStateId(registry.blocksByName[name].defaultState, 0)

/** Hold some keys on a course of one block up to y=63, until `DISTANCE` blocks lie behind. */
function crossingTicks (ground, keys, y = 64) {
  const world = {
    getBlock: (at) => Object.assign(blockNamed(at.y < 64 ? ground : 'air'), { position: at.floored() })
  }
  const entity = { position: new Vec3(0.5, y, 0.5), velocity: new Vec3(0, 0, 0), onGround: y === 64, yaw: -Math.PI / 2, pitch: 0, effects: {} }
  const player = { entity, jumpTicks: 0, version: '1.21.4', inventory: { slots: [] } }
  const controls = { forward: true, back: false, left: false, right: false, jump: false, sprint: false, sneak: false, ...keys }
  const physics = Physics(registry, world)
  let ticks = 0
  for (; entity.position.x < 0.5 + DISTANCE; ticks++) {
    physics.simulatePlayer(new PlayerState(player, controls), world).apply(player)
  }
  return ticks
}

console.log(JSON.stringify({
  walk: crossingTicks('stone', {}),
  sprint: crossingTicks('stone', { sprint: true }),
  sneak: crossingTicks('stone', { sneak: true }),
  swim: crossingTicks('water', { jump: true }, 63)
}))
