// Shows each player the entities near them. `serv.things` holds players, mobs and dropped stacks by id.
const { randomUUID } = require('node:crypto')

const RANGE = 64
const STILL = { x: 0, y: 0, z: 0 }

exports.server = (serv) => {
  serv.things = new Map()

  serv.addThing = (thing) => {
    const { width, height } = serv.registry.entitiesByName[thing.name]
    Object.assign(thing, { id: ++serv.entityMaxId, uuid: randomUUID(), yaw: 0, pitch: 0, width, height })
    serv.things.set(thing.id, thing)
    return thing
  }

  serv.tellWatchers = (thing, packet, data, { self = false } = {}) => {
    for (const player of serv.players) {
      if (player.seen.has(thing.id) || (self && player === thing)) player._client.write(packet, data)
    }
  }

  /** Set one entry of an entity's metadata. */
  serv.show = (thing, name, type, value) => {
    const entry = { key: serv.registry.entitiesByName[thing.name].metadataKeys.indexOf(name), type, value }
    thing.shown = { ...thing.shown, [name]: entry }
    serv.tellWatchers(thing, 'entity_metadata', { entityId: thing.id, metadata: [entry] }, { self: true })
  }

  serv.sound = (thing, name) => {
    const sound = { soundId: serv.registry.soundsArray.findIndex((known) => known.name === name) }
    const at = thing.position.scaled(8).floored()
    const effect = { sound, soundCategory: 'neutral', ...at, volume: 1, pitch: 1, seed: 0n }
    serv.tellWatchers(thing, 'sound_effect', effect, { self: true })
  }
}

exports.player = (player) => {
  player.seen = new Set()
}

exports.tick = (serv) => {
  for (const thing of serv.things.values()) sendMove(serv, thing)
  for (const player of serv.players.filter(({ joined }) => joined)) {
    const isNear = (thing) => thing?.world === player.world && thing.position.xzDistanceTo(player.position) < RANGE
    const gone = [...player.seen].filter((id) => !isNear(serv.things.get(id)))
    for (const id of gone) player.seen.delete(id)
    if (gone.length) player._client.write('entity_destroy', { entityIds: gone })
    for (const thing of serv.things.values()) {
      if (thing !== player && !player.seen.has(thing.id) && isNear(thing)) introduce(serv, player, thing)
    }
  }
}

function sendMove (serv, thing) {
  const { id: entityId, position, yaw, pitch } = thing
  const pose = `${position} ${yaw} ${pitch}`
  if (pose === thing.lastPose) return
  thing.lastPose = pose
  if (serv.registry.version['<']('1.21.2')) {
    serv.tellWatchers(thing, 'entity_teleport', { entityId, ...position, yaw: angle(yaw), pitch: angle(pitch) })
  } else {
    serv.tellWatchers(thing, 'sync_entity_position', { entityId, ...position, dx: 0, dy: 0, dz: 0, yaw, pitch })
  }
}

function introduce (serv, player, { id, uuid, name, position, yaw, pitch, shown = {}, data = 0 }) {
  player.seen.add(id)
  player._client.write('spawn_entity', {
    entityId: id,
    objectUUID: uuid,
    type: serv.registry.entitiesByName[name].id,
    ...position,
    yaw: angle(yaw),
    pitch: angle(pitch),
    headPitch: angle(yaw),
    objectData: data,
    velocity: STILL
  })
  player._client.write('entity_metadata', { entityId: id, metadata: Object.values(shown) })
}

/** Degrees as a signed byte. */
const angle = (degrees) => Math.round(degrees * 256 / 360) << 24 >> 24
