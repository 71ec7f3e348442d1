/** The worker that lays out charts. ELK answers its messages. */
import 'elkjs/lib/elk-worker.min.js'
