export default ``
