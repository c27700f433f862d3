const { writeFileSync } = require("node:fs");
const { mainJob } = require("./job.cjs");

test("the main job runs in a jsdom window", async () => {
  expect(navigator.userAgent).toContain("jsdom");
  writeFileSync("jsdom.json", JSON.stringify(await mainJob(require("hitwire"), require("hitwire/view"))));
});
