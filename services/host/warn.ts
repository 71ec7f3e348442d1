/** The harness's own logger prints nothing in the shipped profiles. */
export function warn(subject: string, message: string): void {
  process.stderr.write(`orrery: ${subject}: ${message}\n`)
}
