// The few operators' commands that `operator.js` uses, so that it too can be tried on loopback.

const point = (words) => words.map(Number)

exports.player = (player, serv) => {
  player.operator = player._client.username === 'Operator'
  const { controls } = serv
  const COMMANDS = {
    fill (...words) {
      const [name, ...pairs] = words[6].split(/[[,\]]/).filter(Boolean)
      const properties = Object.fromEntries(pairs.map((pair) => pair.split('=')))
      controls.fill(point(words.slice(0, 3)), point(words.slice(3, 6)), name, properties)
    },
    give (name, item, count) {
      const [id] = item.split('[')
      const [, wear = 0] = item.match(/damage=(\d+)/) ?? []
      const [, potion] = item.match(/potion:"minecraft:(\w+)"/) ?? []
      controls.give(name, id, Number(count), { wear: Number(wear), potion })
    },
    xp: (_, name, levels) => controls.levels(name, Number(levels)),
    summon (name, x, y, z, data = '') {
      const [, item, count] = data.match(/id:"(\w+)",count:(\d+)/) ?? []
      if (item) controls.drop(item, Number(count), point([x, y, z]))
      else controls.summon(name, point([x, y, z]), data.includes('NoAI:1b'))
    },
    effect (_, name, effect) {
      if (effect === 'hunger') controls.vitals(name, { food: 10 })
      if (effect === 'saturation') controls.vitals(name, { food: 20 })
      if (effect === 'instant_health') controls.vitals(name, { health: 20 })
    },
    tp: (name, ...words) => controls.teleport(name, point(words)),
    kill (target) {
      if (serv.getPlayer(target)) return controls.kill(target)
      for (const { id, uuid } of serv.things.values()) if (uuid === target) serv.things.delete(id)
    },
    clear: (name) => controls.clear(name),
    time: (_, ticks) => controls.time(Number(ticks))
  }
  player._client.on('chat_command', ({ command }) => {
    const [verb, ...words] = command.split(' ')
    if (!player.operator || verb === 'msg') return
    COMMANDS[verb]?.(...words)
    player.chat('Done.')
  })
}
