const { mainJob } = require("./job.cjs");

mainJob(require("hitwire"), require("hitwire/view")).then((result) => console.log(JSON.stringify(result)));
