// Drives `chainward mcp` with the official SDK, which checks every reply against the protocol.
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

async function main() {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: "chainward", args: ["mcp"] }));
  const call = (name, input) => client.callTool({ name, arguments: input });

  await call("start", { workflow: "release", task: "gift cards" });
  const advanced = await call("advance", { summary: "three tasks" });
  const skipped = await call("skip", { why: "no time" });
  const bus = await client.readResource({ uri: "cm://pipeline/current" });
  const seen = {
    server: client.getServerVersion().name,
    tools: (await client.listTools()).tools.map((it) => it.name),
    resources: (await client.listResources()).resources.map((it) => it.uri),
    templates: (await client.listResourceTemplates()).resourceTemplates.map((it) => it.uriTemplate),
    step: advanced.structuredContent.step,
    skipIsRefused: skipped.isError,
    summary: JSON.parse(bus.contents[0].text).shared_context.plan.summary,
  };
  console.log(JSON.stringify(seen));
  await client.close();
}

main();
