// A proxy passing a player to another server: back to configuration, and then a new login that remembers nothing.

exports.player = (player, serv) => {
  const client = player._client
  const write = client.write.bind(client)
  let [login, switching] = [null, false]
  client.write = (name, data) => {
    if (name === 'login') login = data
    if (!switching) write(name, data)
  }
  client.on('player_loaded', () => { player.loaded = true })

  /** The player stays in configuration until `finishSwitch`. */
  player.beginSwitch = () => {
    write('start_configuration', {})
    switching = true
    player.joined = player.loaded = false
    client.once('configuration_acknowledged', () => {
      client.state = 'configuration'
      const parse = client.deserializer.parsePacketBuffer.bind(client.deserializer)
      client.deserializer.parsePacketBuffer = (buffer) => {
        try {
          return parse(buffer)
        } catch (error) {
          client.socket.destroy() // As a proxy does on a packet that it cannot decode.
          throw error
        }
      }
    })
  }

  player.finishSwitch = () => {
    write('finish_configuration', {})
    client.once('finish_configuration', () => {
      client.state = 'play'
      switching = false
      player.closeWindow()
      player.chunks.clear()
      player.seen.clear()
      client.write('login', login)
      serv._sendPlayerList(player)
      player.sendSelfPosition()
      player.sendWindow()
      player.updateHealth(player.health)
      player.joined = true
      player.emit('switched')
    })
  }
}
