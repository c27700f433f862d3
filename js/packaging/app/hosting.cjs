const { modsJob } = require("./job.cjs");

modsJob(require("hitwire"), require("hitwire/mods")).then((result) => console.log(JSON.stringify(result)));
