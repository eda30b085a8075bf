// Digging. As in the game, a dig that ends before 70% of its time is finished by the server when it is due.
const { Vec3 } = require('vec3')
const { mendDigSpeeds } = require('../../../../sapwood/bridge/mineflayer/js/mends')
const { otherPart } = require('./placing')

const [START, ABORT, FINISH] = [0, 1, 2]
const LENIENCE = 0.7
const YIELDS = { clay: 4, copper_ore: 2, lapis_ore: 4, redstone_ore: 4, melon: 3, bookshelf: 3, glowstone: 2 }
const NO_DROP = /leaves$|grass$|fern$|glass(_pane)?$|^ice$/
const NEEDS_GROUND = /^(torch|short_grass|fern|wheat|poppy|dandelion|sugar_cane)$|sapling$|_door$/

exports.server = (serv) => {
  mendDigSpeeds(serv.registry)
}

exports.player = (player, serv) => {
  player._client.on('block_dig', ({ status, location }) => {
    const at = new Vec3(location.x, location.y, location.z)
    if (status > FINISH) return
    if (status === ABORT) {
      player.dig = null
    } else if (!player.reaches(at) || serv.isProtected(at)) {
      player.showBlock(at)
    } else if (status === START) {
      player.dig = { at, since: performance.now(), ended: false }
      if (digTime(player, serv, at) === 0) breakBlock(player, serv, at)
    } else if (player.dig?.at.equals(at)) {
      player.dig.ended = true
      if (progress(player, serv) >= LENIENCE) breakBlock(player, serv, at)
    }
  })
}

exports.tick = (serv) => {
  for (const player of serv.players) {
    if (player.dig?.ended && progress(player, serv) >= 1) breakBlock(player, serv, player.dig.at)
  }
}

const progress = (player, serv) => (performance.now() - player.dig.since) / digTime(player, serv, player.dig.at)
const heldId = (player, serv) => serv.registry.itemsByName[player.held()?.name]?.id

function digTime (player, serv, at) {
  const atEyes = player.world.block(player.eyes().floored())
  const submerged = /^water$|kelp|seagrass/.test(atEyes.name) || Boolean(atEyes.isWaterlogged)
  const enchantments = Object.entries(player.held()?.enchantments ?? {}).map(([name, lvl]) => ({ name, lvl }))
  return player.world.block(at).digTime(heldId(player, serv), false, submerged, !player.onGround, enchantments)
}

function breakBlock (player, serv, at) {
  const { world } = player
  const block = world.block(at)
  player.dig = null
  remove(serv, world, at, block.canHarvest(heldId(player, serv)))
  if (block.hardness > 0) player.wearOut()
  if (NEEDS_GROUND.test(world.block(at.offset(0, 1, 0)).name)) remove(serv, world, at.offset(0, 1, 0), true)
}

function remove (serv, world, at, harvested) {
  const block = world.block(at)
  const contents = world.containers.get(String(at))?.slots.filter(Boolean) ?? []
  const rest = otherPart(block, at)
  world.put(at, 0)
  if (rest) world.put(rest, 0)
  for (const stack of [...contents, ...harvested ? loot(serv, block) : []]) {
    serv.dropStack(world, at.offset(0.5, 0.375, 0.5), stack, { velocity: new Vec3(0, 0.2, 0) })
  }
}

/** The least that the game gives, so that no test passes by luck. */
function loot (serv, { name, drops }) {
  if (NO_DROP.test(name)) return []
  const own = /_door$|_bed$|^(gravel|wheat)$|wall_torch/.test(name) && name.replace('wall_', '')
  const item = own || serv.registry.items[drops[0]]?.name
  return item ? [{ name: item, count: YIELDS[name.replace('deepslate_', '')] ?? 1 }] : []
}
