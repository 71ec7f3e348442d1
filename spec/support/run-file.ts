/** Runs one spec file, and fails if something keeps the process alive afterwards. */
import { pathToFileURL } from 'node:url'
import { tests } from './test.ts'

const EXIT_GRACE_MS = 5000

await import(pathToFileURL(process.argv[2]).href)

tests.after(() => {
  setTimeout(() => {
    console.error(`The file left handles open: ${process.getActiveResourcesInfo().join(', ')}`)
    process.exit(1)
  }, EXIT_GRACE_MS).unref()
})
tests.run()
