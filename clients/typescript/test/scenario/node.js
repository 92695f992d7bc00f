// Plays the scenario in a new world named `node`, and prints its trace.
// Usage: node node.js HOST:PORT    after scripts/test-typescript has built the package

import { connect } from "@reprise/client";

import { playOnServer } from "./steps.js";

const client = await connect(process.argv[2], { token: process.env.REPRISE_TOKEN });
try {
  process.stdout.write(await playOnServer(client, "node"));
} finally {
  await client.close();
}
