export { connectCluster } from "./coordinator/cluster.ts";
export {
  type RunningWorker,
  startWorker,
  type WorkerEvent,
  type WorkerOptions,
} from "./worker/start-worker.ts";
