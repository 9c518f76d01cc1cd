// Load a file of _static/data once. It is a script, since a page on disk may not fetch.
const loadData = (() => {
  const loading = {};
  const load = (name) =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = `${document.documentElement.dataset.content_root}_static/data/${name}.js`;
      script.onload = () => resolve(script.data);
      script.onerror = () => {
        delete loading[name];
        reject(new Error(`${script.src} could not be loaded`));
      };
      document.head.append(script);
    });
  return (name) => (loading[name] ??= load(name));
})();
