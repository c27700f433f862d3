globalThis.outcome = job.mainJob(hitwire, hitwire).catch(({ code, message }) => ({ code, message }));
