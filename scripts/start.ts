/** `npm start`: builds, then runs the harness's web app with this checkout mounted. Arguments go to `dsh web`. */
import './build.ts'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { checkout, harnessBin, mountCheckout } from './harness.ts'

// A home of its own by default, so that the pinned harness never touches a real installation.
const home = resolve(process.env.DSH_HOME || join(checkout, '.scratch/home'))
process.env.DSH_HOME = home
console.log(`orrery: DSH_HOME is ${home}`)

// The harness takes over this process, so that a signal sent to it reaches the harness.
process.argv = [process.execPath, harnessBin, 'web', ...mountCheckout(home), ...process.argv.slice(2)]
await import(pathToFileURL(harnessBin).href)
