/** In a `mount.tsx` a stylesheet is imported as its text; in a page it joins `page.css`. */
declare module '*.css' {
  const text: string
  export default text
}
