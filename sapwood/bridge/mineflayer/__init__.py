"""The body that plays on a Minecraft server, through Mineflayer."""
