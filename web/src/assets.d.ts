declare module "*.css";
declare module "*.star" {
  const source: string;
  export default source;
}
