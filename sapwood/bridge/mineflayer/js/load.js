// Loads the adapter, whose packages are in the user's cache folder and not beside it.
const Module = require('node:module')

module.exports = (nodeModules) => {
  process.env.NODE_PATH = nodeModules
  Module._initPaths() // Node reads NODE_PATH only as it starts, and JSPyBridge has started it already.
  return require('./main')
}
