module.exports = {
  presets: ["babel-preset-expo"],
  // Rewrites imports from Paper to single modules, so that only what is used is bundled.
  plugins: ["react-native-paper/babel"],
  // Metro understands import(); jest does not.
  env: { test: { plugins: ["@babel/plugin-transform-dynamic-import"] } },
};
