import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { publishedRows } from "../../src/compare/published.js";
import { expectRefusal, filesUnder, fullDisks, packageCopy, run, scratch, start, until } from "../processes.js";
import { LONG } from "../sizes.js";

const hasRedis = !spawnSync("redis-server", ["--version"]).error;
if (!hasRedis && !process.env.CI) console.warn("The queue tests are skipped: install redis-server to run them.");

const SEVEN_BY_TWELVE = `${publishedRows().find(({ board, flags }) => board === "7x12" && flags === "--closed").published}\n`;

async function listen() {
  const server = createServer((socket) => socket.on("error", () => {})).listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

async function freePort() {
  const server = await listen();
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function startRedis() {
  const port = await freePort();
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", "hunter2"];
  const server = spawn("redis-server", flags, { stdio: "ignore" });
  const url = `redis://:hunter2@127.0.0.1:${port}`;
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => 50 }).on("error", () => {});
  onTestFinished(() => {
    redis.disconnect();
    server.kill("SIGKILL");
  });
  await redis.ping();
  const shardsDone = async () => redis.hlen((await redis.keys("tourcount:counts:*"))[0] ?? "none");
  return { url, redis, server, shardsDone };
}

test.runIf(process.env.CI)("CI has redis-server", () => expect(hasRedis).toBe(true));

describe.runIf(hasRedis)("with Redis", () => {
  test("workers serve both engines and several runs at once", async () => {
    const { url } = await startRedis();
    const workers = [1, 2].map((threads) => start(`worker --queue ${url} --threads ${threads}`));
    const problems = [
      "7x8 --closed",
      "6x7 --closed --engine backtrack",
      "6x6 --closed --distinct --engine frontier",
      "5x5 --closed",
    ];
    const counts = await Promise.all(problems.map((problem) => run(`count ${problem} --quiet --queue ${url}`)));
    expect(counts.map(({ stdout }) => stdout.trim())).toEqual(["34524432316", "1067638", "1245", "0"]);
    await until(() => workers[0].output.stderr);
    workers[0].child.kill("SIGINT");
    expect((await workers[0].ended).status).toBe(130);
    expect(JSON.stringify([counts, workers.map(({ output }) => output)])).not.toMatch(/hunter2|Warning/);
  });

  test("killed workers lose nothing", LONG, async () => {
    const { url, shardsDone } = await startRedis();
    const coordinator = start(`count 6x8 --closed --engine backtrack --quiet --queue ${url}`);
    for (const shards of [10, 60]) {
      const worker = start(`worker --queue ${url} --threads 1`);
      await until(async () => (await shardsDone()) >= shards);
      worker.child.kill("SIGKILL");
    }
    start(`worker --queue ${url}`);
    expect(await coordinator.ended).toMatchObject({ status: 0, stdout: "55488142\n" });
  });

  test("workers that share a folder go on when Redis comes back empty during the trunk", LONG, async () => {
    const { url, redis } = await startRedis();
    const tables = scratch()("tables");
    const workers = [0, 1].map(() => start(`worker --queue ${url} --threads 1 --tables ${tables}`));
    const coordinator = start(`count 7x12 --closed --quiet --queue ${url}`);
    await until(() => filesUnder(tables, /parcel$/).length > 0);
    for (const { child } of workers) child.kill("SIGSTOP");
    await redis.multi().flushall().script("FLUSH").client("KILL", "TYPE", "normal").exec();
    for (const { child } of workers) child.kill("SIGCONT");
    expect(await coordinator.ended).toMatchObject({ status: 0, stdout: SEVEN_BY_TWELVE });
    for (const { output } of workers) expect(output.stderr).not.toMatch(/damaged/);
  });

  test("a killed coordinator picks up its run", LONG, async () => {
    const { url, shardsDone } = await startRedis();
    const command = `count 8x8 --closed --quiet --queue ${url}`;
    const first = start(command);
    start(`worker --queue ${url}`);
    await until(async () => (await shardsDone()) >= 3);
    first.child.kill("SIGKILL");
    expect((await first.ended).stdout).toBe("");
    expect(await run(command)).toMatchObject({
      stdout: "13267364410532\n",
      stderr: expect.stringMatching(/: [1-9]\d* of \d+ shards are done/),
    });
  });

  test("a shard that runs twice is added once, and jobs that are not valid are refused", LONG, async () => {
    const { url, redis } = await startRedis();
    const queue = new Queue("tourcount", { connection: redis });
    const coordinator = start(`count 6x6 --closed --engine backtrack --quiet --queue ${url}`);
    await until(() => coordinator.output.stderr.includes("Queued"));
    const jobs = await queue.getWaiting();
    const { data } = jobs[0];
    const faulty = [{ ...data, version: 1 }, { ...data, shard: 1e6 }, "rm -rf"];
    await queue.addBulk(
      [...jobs.map((job) => job.data), ...faulty].map((own) => ({ name: "shard", data: own, opts: { lifo: true } })),
    );
    start(`worker --queue ${url}`);
    expect((await coordinator.ended).stdout).toBe("9862\n");
    await until(async () => (await queue.getFailedCount()) === 3);
    const reasons = (await queue.getFailed()).map(({ failedReason }) => failedReason).sort();
    expect(reasons.join("\n")).toMatch(/format version 1,.*\n.*not a tourcount shard\n.*no shard 1000000/);
    await queue.close();
  });

  test.each(["SIGINT", "SIGKILL"])("a run that is stopped by %s lets the next one through", LONG, async (signal) => {
    const { url, redis } = await startRedis();
    const endless = start(`count 7x8 --closed --engine backtrack --queue ${url}`);
    const worker = start(`worker --queue ${url} --threads 1`);
    await until(() => worker.output.stderr.includes("Counting"));
    endless.child.kill(signal);
    await endless.ended;
    // A killed coordinator's lease runs out by itself, only later.
    for (const key of await redis.keys("tourcount:lease:*"))
      await redis.pexpire(key, Math.min(200, await redis.pttl(key)));
    expect((await run(`count 6x6 --closed --quiet --queue ${url}`)).stdout).toBe("9862\n");
  });

  test("a worker with too little memory leaves its shards to a larger one", LONG, async () => {
    const { url } = await startRedis();
    const small = start(`worker --queue ${url} --memory 128M`, { env: fullDisks() });
    const coordinator = start(`count 7x12 --closed --quiet --queue ${url}`);
    await until(() => coordinator.output.stderr.includes("Waiting for a larger worker"));
    expect(small.output.stderr).toMatch(/Leaving shards to other workers: .*raise --memory/);
    start(`worker --queue ${url}`);
    expect(await coordinator.ended).toMatchObject({
      status: 0,
      stdout: SEVEN_BY_TWELVE,
    });
  });

  test("a user who lacks a permission, and a database that is not there, are clear errors", LONG, async () => {
    const { url, redis } = await startRedis();
    await redis.acl("SETUSER", "meek", "on", ">hunter2", "~other:*", "+@all");
    const worker = await run(`worker --queue ${url.replace("//", "//meek")}`);
    expect(worker).toMatchObject({ status: 2, stderr: expect.stringMatching(/refuses \(NOPERM/) });
    expectRefusal(await run(`count 6x6 --closed --queue ${url.replace("//", "//meek")}`), /refuses \(NOPERM/);
    expectRefusal(await run(`count 6x6 --closed --queue ${url}/99`), /DB index is out of range/);
  });

  test("a wrong password, and a Redis that goes away, are clear errors", LONG, async () => {
    const { url, server } = await startRedis();
    const refusal = await run(`count 6x6 --closed --queue ${url.replace("hunter2", "swordfish")}`);
    expectRefusal(refusal, /cannot reach Redis.*WRONGPASS/);
    expect(refusal.stderr).not.toContain("swordfish");
    const coordinator = start(`count 6x6 --closed --queue ${url}`);
    await until(() => coordinator.output.stderr.includes("Queued"));
    server.kill("SIGKILL");
    expect(await coordinator.ended).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringMatching(/lost Redis/),
    });
  });
});

test("a closed port, a silent one and a bad URL are clear errors without the password", LONG, async () => {
  const silent = await listen();
  onTestFinished(() => void silent.close());
  for (const [command, cause] of [
    [`worker --queue redis://:hunter2@127.0.0.1:${await freePort()}`, /cannot reach Redis.*ECONNREFUSED/],
    [`count 6x6 --closed --queue redis://:hunter2@127.0.0.1:${silent.address().port}`, /cannot reach Redis.*no answer/],
    ["count 6x6 --closed --queue http://:hunter2@127.0.0.1", /must be a URL/],
    ["worker --queue redis://:hunter2%zz@127.0.0.1", /faulty escape/],
    ["worker --queue redis://:hunter2@127.0.0.1/first", /database's number/],
    ["count 6x6 --closed --queu=redis://:hunter2@127.0.0.1", /unknown option/],
  ]) {
    const refusal = await run(command);
    expectRefusal(refusal, cause);
    expect(refusal.stderr).not.toContain("hunter2");
  }
});

test("REDISS:// in capitals sends no plain text", async () => {
  const server = await listen();
  onTestFinished(() => void server.close());
  start(`worker --queue REDISS://:hunter2@127.0.0.1:${server.address().port}`);
  const [socket] = await once(server, "connection");
  const [bytes] = await once(socket, "data");
  const TLS_HANDSHAKE = 0x16;
  expect(bytes[0]).toBe(TLS_HANDSHAKE);
});

test("without its optional packages, --queue says what to install and the rest works", async () => {
  const cli = packageCopy(["bullmq", "ioredis"])("dist/cli.js");
  expectRefusal(
    await run(`worker --queue redis://127.0.0.1:${await freePort()}`, { cli }),
    /npm install bullmq ioredis/,
  );
  expect((await run("count 6x6 --closed --quiet", { cli })).stdout).toBe("9862\n");
});
