/** What the resident tools do, as one module that is loaded on first use. */
export { callOperation } from '../call.ts'
export { accounts, authorize, logOut, status } from './accounts.ts'
export { prices } from './prices.ts'
export { search } from './search.ts'
