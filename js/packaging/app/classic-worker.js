importScripts("node_modules/hitwire/dist/hitwire.global.js", "job.global.js");
job.mainJob(hitwire, hitwire).then(postMessage, (error) => postMessage(String(error)));
