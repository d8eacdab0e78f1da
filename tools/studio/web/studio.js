// Generated from the TypeScript beside it by: tools/studio/test --bundle
"use strict";(()=>{function ot(i,t,e){for(let[s,n]of Object.entries(t))i.setAttribute(s,String(n));return f(i,...e),i}function f(i,...t){i.
replaceChildren(...t.filter(e=>!!e))}function d(i,t={},...e){return ot(document.createElement(i),t,e)}function C(i,t={},...e){
return ot(document.createElementNS("http://www.w3.org/2000/svg",i),t,e)}function S(i,t,e={}){let s=d("button",{type:"but\
ton",...e},i);return s.onclick=t,s}function m(i){return w(i,HTMLElement)}function w(i,t){let e=document.getElementById(i);
if(!(e instanceof t))throw new Error(`the page lacks #${i}`);return e}function A(i){return`data:image/png;base64,${i}`}function W(i){
let t=atob(i),e=new Uint8Array(t.length);for(let s=0;s<t.length;s++)e[s]=t.charCodeAt(s);return new Blob([e])}function z(i){
return i<.1?`${Math.max(1,Math.round(i*1e3))} \xB5s`:`${i<100?i.toPrecision(2):Math.round(i)} ms`}function N(i,t){return`${i.
toLocaleString("en")} ${t}${i===1?"":"s"}`}var k=class extends Error{constructor(e,s,n=[]){super(s);this.kind=e;this.diagnostics=n}kind;diagnostics},K="Start it ag\
ain with `landweave studio`, and this page will carry on.";async function $(i){let t=await fetch("ask",{method:"POST",body:JSON.
stringify(i)}).catch(()=>{throw new k("offline",K)});if(!t.ok){let s=t.status===409?"interrupted":t.status===500?"crash":
"mistake";throw new k(s,(await t.text()).trim()||t.statusText)}let e=await t.json();if(e.problem)throw new k("mistake",e.
problem.message,e.problem.diagnostics);return e}function rt(){fetch("interrupt",{method:"POST",body:""}).catch(()=>{})}async function at(i,t){
let e="-1",s=!0;for(;;)try{let n=await(await fetch(`edits?seen=${e}`)).text();(!s||n!==e&&e!=="-1")&&i(),[e,s]=[n,!0]}catch{
s&&t(),[e,s]=["-1",!1],await new Promise(n=>setTimeout(n,1e3))}}function ct(){let i=document.getElementById("snapshot")?.
textContent;return i?JSON.parse(i):null}function X(i,t){let e=i.world.passes.findIndex(n=>n.id===t.pass),s=e>=0&&e<i.world.
made?e:i.world.made;return{...i.after[s],...t.changes?i.changes[s]:{}}}function E(i){return i.trim()!==""&&Number.isFinite(Number(i))}function ht(i){return i.knobs.map(({name:t,doc:e,value:s,
min:n,max:o,choices:r})=>{let c=/^-?\d+$/.test(s)&&[n??0,o??0].every(Number.isInteger)&&(o??1/0)-(n??0)>2?"integer":"num\
ber",h=r.length>0?"choice":E(s)?c:/^(true|false)$/.test(s)?"bool":"text";return{key:t,label:t,doc:e,value:s,type:h,min:n,
max:o,choices:r}})}function Y(i,t){let[e,...s]=t;return!i||e===void 0?i:i.fields?Y(i.fields.find(({name:n})=>n===e),s):Y(
i.item,i.type==="table"||E(e)?s:t)}function Ct({default:i}){if(i==null)return"";let t=e=>e.startsWith('"')?e.replace(/^"([a-z_]\w*)"$/i,
"$1"):`${e} `;return typeof i=="string"?i:JSON.stringify(i).replace(/"(?:[^"\\]|\\.)*"|[:,]/g,t)}function lt(i,t,e){return e.
params.flatMap(s=>{let n=t.with.filter(({path:r})=>r.split(".")[0]===s.name);return(n.length>0?n:[{path:s.name,value:Ct(
s)}]).map(({path:r,value:a})=>{let c=Y(s,r.split(".").slice(1)),h={key:`${t.id}.${r}`,label:r,doc:c?.doc?c.doc:s.doc,value:a};
if(!c||c.type==="map"||a.includes(`
`))return{...h,type:"fixed"};let{type:l,min:u,max:p,choices:g}=c;return(l==="integer"||l==="number")&&E(a)?{...h,type:l,
min:u,max:p}:a.startsWith("$")?{...h,type:"text"}:l==="tile"?{...h,type:"choice",choices:i.tiles.map(({name:y})=>y)}:l===
"bool"||l==="choice"?{...h,type:l,choices:g}:{...h,type:"text"}})})}function dt({value:i,type:t,min:e,max:s}){let n=Math.
abs(Number(i)),o=Math.max(n*4,t==="integer"?10:n===0?1:0),r=e!==void 0&&s!==void 0&&s-e<=o*6,a=r?e:Math.max(e??(Number(i)>
0?0:-o),-o),c=r?s:Math.min(s??o,o),h=t==="integer"?1:+`1e${Math.floor(Math.log10((c-a||1)/60))}`;return{min:Number((Math.
ceil(a/h-1e-9)*h).toPrecision(12)),max:c,step:h}}function Z(i){return[...i].map(([t,e])=>`${t}=${e}`)}function ut(i){let t=e=>/^[\w./=,:@+-]+$/.test(e)?e:`'${e.replaceAll(
"'","'\\''")}'`;return Z(i).map(e=>`--set ${t(e)}`).join(" ")}function $t(i){return/^[[{"']/.test(i)||/^[\w$(.-][^:#,[\]{}]*$/.
test(i)?i:JSON.stringify(i)}function pt(i,t){let e=new Map;for(let[s,n]of t){let[o="",...r]=s.split("."),a=i.passes.find(
g=>g.id===o),c=r.pop(),h=c!==void 0&&E(c),l=["with",...r,...h?[c]:[]].map(g=>E(g)?`item ${Number(g)+1}`:g),u=c===void 0?
"params:":`# ${o}${a?` (${a.place})`:""}, ${l.join(" > ")}`,p=c===void 0?`  ${o}:
    default: `:h?"- ":`${c}: `;e.set(u,[...e.get(u)??[],p+$t(n)])}return[...e].map(([s,n])=>[s,...n].join(`
`)).join(`
`)}var H=class{constructor(t,e,s){this.parent=t;this.changes=e;this.edited=s}parent;changes;edited;shown="";refreshers=[];show(t){
JSON.stringify(t)!==this.shown&&(this.shown=JSON.stringify(t),this.refreshers=[],f(this.parent,...t.map(e=>this.row(e)))),
this.refresh()}refresh(){for(let t of this.refreshers)t()}row(t){let e=d("span",{class:"name"},t.label),s=d("div",{class:"\
control","data-key":t.key,title:t.doc},e),n=this.edited;if(!n||t.type==="fixed")return s.append(t.value.includes(`
`)?d("pre",{},t.value):d("code",{},t.value||"\u2013")),s;let o=h=>{h===""||h===t.value||E(h)&&Number(h)===Number(t.value||
NaN)?this.changes.delete(t.key):this.changes.set(t.key,h),this.refresh(),n()},r=Et(t);for(let h of r)h.setAttribute("ari\
a-label",t.label),h.addEventListener(h.type==="range"?"input":"change",()=>{let l=h instanceof HTMLInputElement&&h.type===
"checkbox";o(l?String(h.checked):h.value.trim())});let a=()=>{o(t.value)};e.append(S("\u21BA",a,{class:"undo","aria-labe\
l":`Reset ${t.label}`,title:`Back to ${t.value||"unset"}`})),s.append(...r,d("small",{},t.doc)),s.classList.toggle("long",
t.type==="text"&&t.value.length>14);let c;return this.refreshers.push(()=>{let h=this.changes.get(t.key)??t.value;s.classList.
toggle("changed",this.changes.has(t.key));for(let l of r)l instanceof HTMLInputElement&&l.type==="checkbox"?l.checked=h===
"true":(h!==c||l.value==="")&&(l.value=h);c=h}),s}};function Et(i){if(i.type==="bool")return[d("input",{type:"checkbox"})];
if(i.type==="choice"){let e=new Set([...i.choices??[],i.value]);return[d("select",{},...[...e].map(s=>d("option",{value:s},
s||"unset")))]}let t=d("input",{type:"text",spellcheck:"false",placeholder:"unset"});return i.type==="text"?[t]:(t.className=
"number",[t,d("input",{type:"range",...dt(i)})])}var Q=12,F=class{constructor(t){this.choose=t;m("gallery-back").onclick=()=>{this.turn(-Q)},m("gallery-next").onclick=()=>{
this.turn(Q)}}choose;dialog=w("gallery",HTMLDialogElement);first=1;choice;turns=0;open(t){this.choice=t,this.dialog.showModal(),
this.turn(0)}async turn(t){let e=++this.turns;this.first=Math.max(1,this.first+t);let s=Array.from({length:Q},(n,o)=>{let r=String(
this.first+o),[a,c]=[d("span",{class:"frame"}),d("span",{},`Seed ${r}`)],h=d("button",{type:"button","aria-pressed":String(
r===this.choice?.seed)},a,c);return h.onclick=()=>{this.dialog.close(),this.choose(r)},{seed:r,frame:a,label:c,card:h}});
f(m("seeds"),...s.map(({card:n})=>n));for(let{seed:n,frame:o,label:r}of s){if(e!==this.turns||!this.dialog.open)return;try{
let{png:a,broken:c}=await $({ask:"thumbnail",...this.choice,other:n});f(o,d("img",{src:A(a),alt:""})),c&&r.append(d("em",
{},` ${c} failed`))}catch(a){f(o,d("em",{},a instanceof Error?a.message:"failed"))}}}};var x={width:168,height:54};function tt(i){return i.replace("e,","").split(",").map(Number)}function Tt(i){let t=x.height+
10,e=i.passes.map((s,n)=>[x.width/2,n*t+x.height/2]);return{width:x.width,height:e.length*t,centres:e,groups:[],arrows:[]}}
function Pt({centres:i,width:t},e,s){let[[n,o],[r,a]]=[i[e]??[0,0],i[s]??[0,0]],c=r>t/2+1?1:-1,h=t/2+c*(t/2+Math.min(24,
10+s-e)),l=[r+c*x.width/2,a-12],u=Math.min(40,Math.abs(a-o)/3),p=[[n+c*x.width/2,o],[h,o],[h,o],[h,o+u],[h,o+u],[h,l[1]-
u],[h,l[1]-u],[h,l[1]],[h,l[1]],[l[0]+c*6,l[1]]];return{from:e,to:s,curve:p,tip:l,label:[r+c*44,a-x.height/2-7],aside:!0}}
function mt(i){let t=i.layout?Lt(i):Tt(i);for(let{from:e,to:s}of i.edges)t.arrows.some(n=>n.from===e&&n.to===s)||t.arrows.
push(Pt(t,e,s));return t}function Lt(i){let t=JSON.parse(i.layout),[,,e=0,s=0]=tt(t.bb),n=c=>{let[h=0,l=0]=tt(c);return[
h,s-l]},o={width:e,height:s,centres:[],groups:[],arrows:[]},r=t.objects??[];for(let{name:c,pos:h,bb:l}of r){if(h&&(o.centres[Number(
c.slice(1))]=n(h)),!l)continue;let[,u=0,p=1]=c.split("_").map(Number),[g=0,y=0,v=0,T=0]=tt(l);o.groups.push({name:i.passes[u]?.
id.split("/")[p-1]??"",box:{x:g,y:s-T,width:v-g,height:T-y}})}let a=c=>Number(r[c]?.name.slice(1));for(let c of t.edges??
[]){let[h,...l]=c.pos?.split(" ").map(n)??[];h&&c.lp&&o.arrows.push({from:a(c.tail),to:a(c.head),curve:l,tip:h,label:n(c.
lp),aside:!1})}return o}var L={x:30,y:16},Ot=.8;function Rt(i,t){let e=i.passes[t],s=i.failure;return s?.pass===e?.id?"broken":s?.blamed===e?.id?
"blamed":s&&t>i.passes.findIndex(({id:n})=>n===s.pass)||e?.guarantee&&s?.guarantee===!1?"unchecked":e?.guarantee?"held":
"made"}function At(i,{from:t,to:e,curve:s,tip:n,label:o,aside:r}){let[a,c]=s.at(-1)??n,[h,l]=[(n[1]-c)*.45,(a-n[0])*.45],
u=i.edges.filter(p=>p.from===t&&p.to===e).map(p=>p.layer);return C("g",{class:r?"arrow aside":"arrow","data-from":t,"dat\
a-to":e},C("path",{d:`M${s.slice(0,1).join()}C${s.slice(1).join(" ")}`}),C("polygon",{points:[n,[a+h,c+l],[a-h,c-l]].join(
" ")}),C("text",{x:o[0]+5,y:o[1]+3},u.join(", ")))}function Nt(i,t,e){let s=!t.ran&&t.ms!==null,n=t.ms===null?"":z(t.ms),
o={held:"held",broken:t.guarantee?"broken":"failed",blamed:"to blame",unchecked:"not run"}[e],r=t.id.slice(t.id.lastIndexOf(
"/")+1);i.className=`node ${e}`,i.dataset.ran=String(t.ran),i.title=`${t.id} (${t.use}), ${t.place}${s?"; from the cache":
""}`;let a=i.querySelector("img")??d("img",{alt:"",draggable:"false"});t.thumbnail&&a.src!==A(t.thumbnail)&&(a.src=A(t.thumbnail)),
f(i,t.thumbnail?a:d("span",{class:"badge"},{held:"\u2713",broken:"\u2715"}[e]??"\u2013"),d("span",{class:"words"},d("b",
{},r),(o??(r!==t.use&&t.use))&&d("span",{class:"kind"},o??t.use),n&&d("span",{class:s?"time cached":"time"},s?`${n} \xB7 ca\
ched`:n)))}var j=class{constructor(t){this.choose=t;f(this.scroller,this.sheet),new ResizeObserver(()=>{this.fit()}).observe(
this.scroller)}choose;scroller=m("graph");sheet=d("div",{class:"sheet"});nodes=[];shape="";width=1;show(t){let e=t.layout+
JSON.stringify(t.passes.map(s=>s.id));e!==this.shape&&this.build(t),this.shape=e,t.passes.forEach((s,n)=>{let o=this.nodes[n];
o&&Nt(o,s,Rt(t,n))})}select(t,e){this.nodes.forEach((n,o)=>{n.setAttribute("aria-pressed",String(o===t)),n.tabIndex=o===
Math.max(t,0)?0:-1});let s=new Map;for(let n of this.sheet.querySelectorAll(".arrow")){let{from:o,to:r}=n.dataset;!n.classList.
toggle("lit",[o,r].includes(String(t)))||!n.matches(".aside")||(n.querySelector("text")?.setAttribute("dy",String(-11*(s.
get(r)??0))),s.set(r,(s.get(r)??0)+1))}e&&(this.sheet.contains(document.activeElement)&&this.nodes[t]?.focus({preventScroll:!0}),
this.nodes[t]?.scrollIntoView({block:"nearest",inline:"nearest"}))}build(t){let e=mt(t),[s,n]=[e.width+2*L.x,e.height+2*
L.y];this.nodes=t.passes.map((r,a)=>{let[c,h]=e.centres[a]??[0,0],l=d("button",{type:"button","data-pass":r.id});return l.
style.left=`${L.x+c-x.width/2}px`,l.style.top=`${L.y+h-x.height/2}px`,l.onclick=()=>{this.choose(r.id)},l});let o=C("svg",
{width:s,height:n,viewBox:`${-L.x} ${-L.y} ${s} ${n}`,"aria-hidden":"true"});for(let{name:r,box:a}of e.groups)o.append(C(
"rect",{...a,rx:10,class:"group"}),C("text",{x:a.x+8,y:a.y+15,class:"title"},r));for(let r of e.arrows)o.append(At(t,r));
this.sheet.replaceChildren(o,...this.nodes),this.sheet.style.width=`${s}px`,this.width=s,this.fit(),this.scroller.scrollLeft=
(this.scroller.scrollWidth-this.scroller.clientWidth)/2}fit(){this.sheet.style.zoom=String(Math.min(1.1,Math.max(Ot,(this.
scroller.clientWidth-1)/this.width)))}};var Ht={square:[[-.8,-.8],[.8,-.8],[.8,.8],[-.8,.8]],diamond:[[0,-1.1],[1.1,0],[0,1.1],[-1.1,0]],triangle:[[0,-1],[1,.85],
[-1,.85]],cross:[[-.36,-1],[.36,-1],[.36,-.36],[1,-.36],[1,.36],[.36,.36],[.36,1],[-.36,1],[-.36,.36],[-1,.36],[-1,-.36],
[-.36,-.36]]},It=150;function st({shape:i,color:t},e){let s=document.createElement("canvas");s.width=s.height=e;let n=s.
getContext("2d");if(!n)return s;n.setTransform(e*.42,0,0,e*.42,e/2,e/2);let o=Ht[i];for(let[r,a]of o??[])n.lineTo(r,a);return o||
n.arc(0,0,.95,0,2*Math.PI),n.closePath(),i==="ring"&&(n.moveTo(.42,0),n.arc(0,0,.42,0,2*Math.PI,!0)),Object.assign(n,{fillStyle:t,
strokeStyle:"#14161c",lineWidth:Math.min(.3,5/e),lineJoin:"round"}),e>=8&&n.stroke(),n.fill(),s}function et(i,t){for(let e=0;e<
i.length;e+=2)t(i[e]??0,i[e+1]??0)}var P=class i{constructor(t,e){this.picture=t;this.cells=e}picture;cells;dust;static async of(t){
return new i(t,await createImageBitmap(W(t.png),{colorSpaceConversion:"none"}))}drawCells(t,e){this.cover(t,e,this.cells)}drawMarkers(t,e,s,n){
let{left:o,top:r,zoom:a,density:c}=e,h=p=>n||p.points.length>2*It,l=this.picture.markers.filter(p=>!s.has(p.kind)),u=a<4*
c;for(let{color:p,paths:g}of l){t.beginPath();for(let{closed:y,points:v}of g){let T=y?0:.5,I=t.moveTo.bind(t);et(y?[...v,
...v.slice(0,2)]:v,(U,R)=>{I((U+T-o)*a,(R+T-r)*a),I=t.lineTo.bind(t)})}Object.assign(t,{strokeStyle:p,lineWidth:(u?1:1.5)*
c}),t.stroke()}u&&l.some(h)&&this.cover(t,e,this.dustOf(l.filter(h),s));for(let p of l){if(p.points.length===0||u&&h(p))
continue;let g=Math.round(h(p)?a*1.2:Math.max(a*1.1,9*c)),y=st(p,g),{width:v,height:T}=t.canvas;et(p.points,(I,U)=>{let[
R,G]=[Math.round((I+.5-o)*a-g/2),Math.round((U+.5-r)*a-g/2)];R>-g&&G>-g&&R<v&&G<T&&t.drawImage(y,R,G)})}}cover(t,{left:e,
top:s,zoom:n},o){let{x:r,y:a,width:c,height:h}=this.picture.area,[l,u]=[Math.round((r-e)*n),Math.round((a-s)*n)];t.imageSmoothingEnabled=
n<1,t.drawImage(o,l,u,Math.round((r+c-e)*n)-l,Math.round((a+h-s)*n)-u)}dustOf(t,e){if(this.dust?.hidden===e)return this.
dust.canvas;let{area:s}=this.picture,n=Object.assign(document.createElement("canvas"),{width:s.width,height:s.height}),o=new ImageData(
s.width,s.height),r=new DataView(o.data.buffer);for(let{color:a,points:c}of t){let h=parseInt(`${a.slice(1)}ff`,16);et(c,
(l,u)=>{r.setUint32(((u-s.y)*s.width+l-s.x)*4,h)})}return n.getContext("2d")?.putImageData(o,0,0),this.dust={canvas:n,hidden:e},
n}};var M=256,Wt=256,D=2**40;function O(i,t){let e=t??{x:-D,y:-D,width:2*D,height:2*D},[s,n]=[Math.max(i.x,e.x),Math.max(i.y,
e.y)],o=Math.min(i.x+i.width,e.x+e.width)-s,r=Math.min(i.y+i.height,e.y+e.height)-n;return{x:s,y:n,width:Math.max(0,o),height:Math.
max(0,r)}}function J(i,t){let e=O(t,i);return e.width===t.width&&e.height===t.height}var B=class{constructor(t){this.arrived=
t}arrived;kept=new Map;source=null;fetching=!1;drawFrom(t){this.source=t,t||this.kept.clear()}within(t,e,s){let n=[],o;for(let r=Math.
floor(t.y/M)*M;r<t.y+t.height;r+=M)for(let a=Math.floor(t.x/M)*M;a<t.x+t.width;a+=M){let c=O({x:a,y:r,width:M,height:M},
s);if(c.width===0||c.height===0||J(e,c))continue;let h=this.kept.get(`${a},${r}`);h&&n.push({sheet:h.sheet,stale:h.source!==
this.source});let l=Math.hypot(a+M/2-t.x-t.width/2,r+M/2-t.y-t.height/2);h?.source!==this.source&&l<(o?.distance??1/0)&&
(o={region:c,distance:l})}return o&&this.source&&!this.fetching&&this.fetch(o.region,this.source,t),n}get busy(){return this.
fetching}async fetch(t,e,s){this.fetching=!0;let n=await e(t);n&&this.kept.set(`${t.x},${t.y}`,{sheet:await P.of(n),source:e}),
!n&&e===this.source&&(this.source=null);for(let[o,{sheet:r}]of this.kept){let{width:a,height:c}=O(r.picture.area,s);this.
kept.size>Wt&&a*c===0&&this.kept.delete(o)}this.fetching=!1,this.arrived()}};var zt=64,Ft=.5,q=class{constructor(t){this.onPick=t;new ResizeObserver(()=>{this.fitted&&this.fit(),this.draw()}).observe(
this.canvas),this.listenToPointer(),this.listenToKeys()}onPick;canvas=w("map",HTMLCanvasElement);chunks=new B(this.redraw.
bind(this));home;bounds=null;streams=!1;centre=[0,0];zoom=1;fitted=!0;picked=null;hidden=new Set;queued=!1;show(t,e,s){let n=JSON.
stringify(t.picture.area)!==JSON.stringify(this.home?.picture.area);this.home=t,this.bounds=e,this.streams=s!==null&&(e===
null||!J(t.picture.area,e)),this.chunks.drawFrom(this.streams?s:null),n&&this.fit(),this.draw(),this.canvas.dataset.pictures=
String(Number(this.canvas.dataset.pictures??0)+1)}get streamedRegion(){return this.streams?O(this.seen(),this.bounds):void 0}mark(t){
this.picked=t,this.redraw()}hide(t){this.hidden=t,this.redraw()}fit(){if(!this.home)return;let{x:t,y:e,width:s,height:n}=this.
home.picture.area,o=Math.min((this.canvas.clientWidth-40)/s,(this.canvas.clientHeight-40)/n);this.moveTo([t+s/2,e+n/2],Math.
floor(o)>o*.85?Math.floor(o):o),this.fitted=!0}zoomBy(t,e=this.centre){let s=this.zoom/this.allowed(this.zoom*t),n=o=>e[o]+
(this.centre[o]-e[o])*s;this.moveTo([n(0),n(1)],this.zoom*t)}visit([t,e]){this.moveTo([t+.5,e+.5],Math.max(this.zoom,12))}moveTo(t,e=this.
zoom){let s=this.streams?this.bounds:this.home?.picture.area,n=O({x:-(2**41),y:-(2**41),width:2**42,height:2**42},s??null),
o=(r,a,c)=>Math.min(Math.max(r,a),a+c);this.centre=[o(t[0],n.x,n.width),o(t[1],n.y,n.height)],this.zoom=this.allowed(e),
this.fitted=!1,this.redraw()}allowed(t){return Math.min(zt,Math.max(this.streams?Ft:1/32,t))}seen(){let[t,e]=[this.canvas.
clientWidth/this.zoom,this.canvas.clientHeight/this.zoom],[s,n]=[Math.floor(this.centre[0]-t/2),Math.floor(this.centre[1]-
e/2)];return{x:s,y:n,width:Math.ceil(t)+1,height:Math.ceil(e)+1}}under(t){let[e,s]=[t.offsetX-this.canvas.clientWidth/2,
t.offsetY-this.canvas.clientHeight/2];return[this.centre[0]+e/this.zoom,this.centre[1]+s/this.zoom]}pick([t,e]){let[s,n]=[
Math.floor(t),Math.floor(e)];(!this.bounds||J(this.bounds,{x:s,y:n,width:1,height:1}))&&this.onPick([s,n])}listenToPointer(){
let t=this.canvas,e;t.onpointerdown=s=>{s.button===0&&(t.setPointerCapture(s.pointerId),e={x:s.clientX,y:s.clientY,from:this.
centre,moved:!1})},t.onpointermove=s=>{if(f(m("pointer"),this.under(s).map(Math.floor).join(", ")),!e)return;let[n,o]=[s.
clientX-e.x,s.clientY-e.y];e.moved||=Math.hypot(n,o)>4,e.moved&&this.moveTo([e.from[0]-n/this.zoom,e.from[1]-o/this.zoom])},
t.onpointerup=s=>{e?.moved===!1&&this.pick(this.under(s)),e=void 0},t.onpointercancel=t.onpointerleave=()=>{f(m("pointer")),
e=void 0},t.onwheel=s=>{s.preventDefault();let n=s.deltaY*(s.deltaMode===WheelEvent.DOM_DELTA_PIXEL?1:30);this.zoomBy(Math.
exp(-n*(s.ctrlKey?.01:.002)),this.under(s))}}listenToKeys(){let t={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[
0,1]};this.canvas.onkeydown=e=>{let s=t[e.key],[n,o]=this.picked??this.centre;if(e.key==="Enter")this.pick(this.centre);else if(s&&
e.shiftKey)this.moveTo([this.centre[0]+s[0]*96/this.zoom,this.centre[1]+s[1]*96/this.zoom]);else if(s&&e.ctrlKey)this.pick(
[n+s[0],o+s[1]]);else return;e.preventDefault()}}redraw(){this.queued||(this.queued=!0,requestAnimationFrame(()=>{this.queued=
!1,this.draw()}))}draw(){let{canvas:t,home:e}=this,s=devicePixelRatio,[n,o]=[Math.round(t.clientWidth*s),Math.round(t.clientHeight*
s)];(t.width!==n||t.height!==o)&&Object.assign(t,{width:n,height:o});let r=t.getContext("2d");if(!r||!e)return;let a=this.
zoom*s,c={left:this.centre[0]-n/2/a,top:this.centre[1]-o/2/a,zoom:a,density:s},h=this.streams?this.chunks.within(this.seen(),
e.picture.area,this.bounds):[],l=[...h,{sheet:e,stale:!1}];r.clearRect(0,0,n,o);for(let{sheet:y,stale:v}of l)r.globalAlpha=
v?.4:1,y.drawCells(r,c);let u=l.filter(({stale:y})=>!y).map(({sheet:y})=>y),p=this.streams&&e.picture.markers.some(y=>y.
points.length>300);for(let y of u)y.drawMarkers(r,c,this.hidden,p);let g=u.flatMap(y=>y.picture.failure?.cells??[]);r.fillStyle=
"#ff2d55c0";for(let[y,v]of g)r.fillRect((y-c.left)*a,(v-c.top)*a,Math.max(a,2),Math.max(a,2));g[0]&&ft(r,c,g[0],"#ff2d55",
26),this.picked&&ft(r,c,this.picked,"#ffffff",10),f(m("zoom"),`${Math.round(this.zoom*100)}%`),t.dataset.chunks=this.chunks.
busy?"loading":String(h.length)}};function ft(i,t,[e,s],n,o){let r=Math.max(t.zoom+3*t.density,o*t.density);for(let[a,c]of[
["#14161c",4.5],[n,2]])Object.assign(i,{strokeStyle:a,lineWidth:c*t.density,lineJoin:"round"}),i.strokeRect((e+.5-t.left)*
t.zoom-r/2,(s+.5-t.top)*t.zoom-r/2,r,r)}function gt(i){let t=d("i",{class:"swatch"});return t.style.background=i,t}function yt(i,t,e,s){let n=t.area.width*t.area.
height,o=i.layers.find(({name:l})=>l===t.grid)?.type,[r,a]=t.range.map(l=>String(Number(l.toPrecision(4)))),c=t.tileCounts.
map((l,u)=>{let p=l>0&&l<n/100?"<1":Math.round(100*l/n),g=i.tiles[u];return g&&d("span",{class:l>0?"":"absent"},gt(g.color),
g.name,d("small",{},`${p}%`))}),h=t.markers.map(l=>{let u=d("button",{type:"button","aria-pressed":String(!e.has(l.kind)),
title:"Show or hide"}),p=l.points.length/2+l.paths.length,g=l.points.length>0?st(l,28):d("i",{class:"swatch outline"});return g.
style.borderColor=l.color,u.onclick=()=>{s(l.kind),u.setAttribute("aria-pressed",String(u.getAttribute("aria-pressed")!==
"true"))},f(u,g,l.kind,d("small",{},p.toLocaleString("en"))),u});f(m("legend"),...c,o==="field"&&d("span",{},t.grid,d("s\
mall",{},r),d("i",{class:"ramp"}),d("small",{},a)),o==="ids"&&d("span",{},t.grid,d("small",{},"a colour for each id; 0 i\
s dark")),...h),m("legend").style.minHeight=`${m("legend").offsetHeight}px`}function jt(i){let t=i.filter(([,e])=>e!=="");
return d("dl",{},...t.flatMap(([e,s])=>[d("dt",{},e),d("dd",{},s)]))}function bt(i,t,e){let s=t?`${t.id}.`:"",n=i.metrics.
filter(({name:r})=>r.startsWith(s)).map(({name:r,value:a})=>[r.slice(s.length),a.toLocaleString("en")]),o=t?[["uses",`${t.
use}, ${t.reach}`],["at",t.place],["reads",t.reads.join(", ")],["writes",t.writes.join(", ")]]:[["size",i.bounds?`${i.bounds.
width} \xD7 ${i.bounds.height}`:"infinite"],["share code",i.code],["attempt",String(i.attempt)]];f(m("subject"),t?.id??"\
World"),f(m("facts"),e&&d("p",{},e),jt([...o,...n]))}function wt(i,t,{history:e},s){let n=r=>{let a=i.tiles.find(({name:c})=>c===
r);return d("span",{class:"value"},a&&gt(a.color),r)},o=e.map(({pass:r,layer:a,before:c,after:h})=>{let l=S("",s.bind(null,
r),{class:c===h?"same":""}),u=c===h?["unchanged"]:[c&&n(c),c&&" \u2192 ",n(h??"removed")];return f(l,d("span",{},d("b",{},
r),d("small",{},a)),d("span",{},...u)),l});f(m("cell-name"),`Cell ${t.join(", ")}`),f(m("history"),...o)}function Dt({file:i,
line:t,column:e,message:s,source:n}){let o=t>0&&!i.startsWith("--set"),r=Array.from(n),a=Math.max(0,e-81),[,c="",h=""]=/^([\w$.-]+|.?)(.*)$/su.
exec(r.slice(e-1,e+120).join(""))??[];return d("div",{},d("p",{},d("code",{title:i},o?`${i.split("/").at(-1)??""}:${t}:${e}`:
i)," ",s),o&&d("pre",{},d("small",{},String(t)),r.slice(a,e-1).join(""),d("mark",{},c||" "),h))}function vt(i,t,e){let s={
crash:"A plugin crashed",offline:"The studio has stopped",interrupted:"Interrupted",mistake:"That did not work"},n=i.diagnostics.
length>0?N(i.diagnostics.length,"mistake"):s[i.kind];f(m("problem"),d("header",{},d("b",{},n),t&&d("span",{},"showing th\
e last good world"),e&&S("Reset my changes",e)),...i.diagnostics.length>0?i.diagnostics.map(Dt):[d("p",{},i.message)])}function kt(i,t,e){
if(!i){f(m("problem"));return}let{pass:s,guarantee:n,message:o,heldAfter:r,blamed:a,attempts:c,cells:h}=i,l=r?`It held a\
fter \u201C${r}\u201D and was broken by \u201C${a}\u201D.`:`It never held; the last pass that could have mended it was \u201C${a}\
\u201D.`;f(m("problem"),d("header",{},d("b",{},n?`The guarantee \u201C${s}\u201D is broken`:`The pass \u201C${s}\u201D failed`),
c>1&&d("span",{},`all ${c} attempts failed`),h[0]&&S("Go to the cell",e.bind(null,h[0])),a!==s&&S("Show what it changed",
t.bind(null,a))),d("p",{},o),a!==s&&d("p",{},l))}var xt=1500;function it(){return String(1+Math.floor(Math.random()*999999))}var V=class{constructor(t){this.snapshot=t;let e=t?
null:this.regenerate.bind(this);this.knobs=new H(m("knobs"),this.changes,e),this.parameters=new H(m("parameters"),this.changes,
e),t||this.recall()}snapshot;map=new q(this.pick.bind(this));view={pass:"",layer:"",changes:!1};changes=new Map;graph=new j(
t=>{this.look({pass:t===this.view.pass?"":t})});gallery=new F(this.chooseSeed.bind(this));knobs;parameters;seed="";spare=Number(
it());good;problem;reported="";cell=null;hidden=new Set;wanted={world:!1,picture:!1,history:!1};working=!1;startedAt=0;regenerate(){
this.showChanges(),this.want("world"),setTimeout(()=>{this.wanted.world&&performance.now()-this.startedAt>=xt&&rt()},xt+
50)}chooseSeed(t){this.seed=t,this.regenerate()}look(t){Object.assign(this.view,t),this.showSelection(!0),this.want("pic\
ture")}step(t){let e=[...this.good?.world.passes.map(({id:s})=>s)??[],""];this.look({pass:e.at((e.indexOf(this.view.pass)+
t)%e.length)??""})}pick(t){this.snapshot||(this.cell=t,this.map.mark(t),t?this.want("history"):m("cell").hidden=!0)}reset(){
this.changes.clear(),this.knobs.refresh(),this.parameters.refresh(),this.regenerate()}openGallery(){this.good&&!this.snapshot&&
this.gallery.open(this.good.choice)}report(t){let e=t instanceof k?t:new k("mistake",String(t));if(e.kind==="interrupted"&&
this.wanted.world)return;let s=e.message+String(this.changes.size);s!==this.reported&&(this.reported=s,vt(e,this.good!==
void 0,this.changes.size>0&&e.kind!=="offline"?this.reset.bind(this):null))}want(t){this.wanted[t]=!0,this.working||this.
work()}async work(){for(this.working=!0,document.body.dataset.state="busy";Object.values(this.wanted).includes(!0);){let{
world:t,picture:e}=this.wanted;this.wanted={world:!1,picture:!1,history:!1},this.startedAt=performance.now();try{t?await this.
fetchWorld():e&&await this.fetchPicture(),this.wanted.world||await this.fetchHistory()}catch(s){t&&s instanceof k&&(this.
problem=s),this.report(this.problem??s)}}this.working=!1,document.body.dataset.state="idle",this.problem?.diagnostics.some(
({file:t})=>!t.startsWith("--set"))&&this.retryLater(this.problem)}retryLater(t){setTimeout(()=>{this.problem===t&&this.
want("world")},1e3)}async fetchWorld(){let[t,e]=[Z(this.changes),{...this.view}],{world:s,picture:n}=this.snapshot?{world:this.
snapshot.world,picture:X(this.snapshot,e)}:await $({ask:"world",seed:this.seed,spare:this.spare,set:t,view:e}),o=await P.
of(n);this.good={world:s,choice:{seed:s.seed,set:t}},this.problem=void 0,s.passes.some(({id:r})=>r===this.view.pass)||(this.
view.pass=""),s.layers.some(({name:r})=>r===this.view.layer)||(this.view.layer=""),this.showWorld(s),this.showPicture(o,
e)}async fetchPicture(){if(!this.good)return;let t={...this.view},e=this.snapshot?X(this.snapshot,t):await $({ask:"pictu\
re",...this.good.choice,view:t});this.showPicture(await P.of(e),t)}async fetchHistory(){let{good:t,cell:e}=this;if(!t||!e)
return;let{bounds:s}=t.world;if(s&&(e[0]<0||e[1]<0||e[0]>=s.width||e[1]>=s.height)){this.pick(null);return}wt(t.world,e,
await $({ask:"history",...t.choice,cell:e}),n=>{this.look({pass:n})}),m("cell").hidden=this.cell===null}async download(t){
m("formats").hidePopover();try{let e={ask:"export",...this.good?.choice,format:t,view:this.view,region:this.map.streamedRegion};
for(let{name:s,bytes:n}of(await $(e)).files){let o=URL.createObjectURL(W(n));d("a",{href:o,download:s}).click(),setTimeout(
URL.revokeObjectURL.bind(URL,o),6e4)}}catch(e){this.report(e)}}showWorld(t){document.title=`${t.name} \xB7 Landweave`,f(
m("name"),t.name);let e=t.passes.filter(a=>a.ran).length;f(m("status"),this.snapshot?`seed ${t.seed}`:`${e} of ${t.passes.
length} ran in ${z(t.ms)}`);let s=w("seed",HTMLInputElement);document.activeElement!==s&&(s.value=this.seed||t.seed);let n=w(
"layer",HTMLSelectElement),o=t.layers.map(({name:a,type:c})=>d("option",{value:a},`${a} (${c})`));f(n,d("option",{value:""},
"Automatic layer"),...o);let r=(a,c)=>S(c,()=>{this.download(a)});f(m("formats"),...t.formats.map(a=>r(a,`.${a}`)),r("st\
ages","All stages (.png)")),m("tuning").hidden=t.knobs.length===0,this.knobs.show(ht(t)),this.graph.show(t),this.showSelection(
!1),this.showChanges(),this.showFailureOf(t.failure)}showFailureOf(t){this.reported="",kt(t,s=>{this.look({pass:s,changes:!0})},
s=>{this.map.visit(s),this.pick(s)})}showSelection(t){if(!this.good)return;let{world:e}=this.good,s=e.passes.findIndex(({
id:a})=>a===this.view.pass),n=e.passes[s],o=n&&JSON.parse(e.declarations).find(({name:a})=>a===n.use);this.graph.select(
s,t),bt(e,n,o?.summary??""),this.parameters.show(n&&o?lt(e,n,o):[]),w("layer",HTMLSelectElement).value=this.view.layer,m(
"result").setAttribute("aria-pressed",String(!n));let r=w("only-changes",HTMLButtonElement);r.disabled=s<0||s>=e.made,r.
setAttribute("aria-pressed",String(this.view.changes&&!r.disabled)),this.snapshot||this.remember()}showPicture(t,e){if(!this.
good)return;let{world:s,choice:n}=this.good,{picture:o}=t,r=async u=>{try{let p=await $({ask:"picture",...n,view:e,region:u,
range:o.range});return p.failure&&!this.problem&&this.showFailureOf(p.failure),p}catch(p){return this.report(this.problem??
p),null}};yt(s,o,this.hidden,u=>{let p=[...this.hidden].filter(g=>g!==u);this.map.hide(this.hidden=new Set(this.hidden.has(
u)?p:[...p,u]))});let a=s.passes.slice(0,s.made).some(({id:u})=>u===e.pass),c=o.markers.reduce((u,{points:p,paths:g})=>u+
p.length/2+g.length,0),h=`changed ${N(o.changedCells,"cell")}${c>0?` and ${N(c,"feature")}`:""}`,l=s.failure?"The broken\
 world":"The finished world";f(m("caption"),...a?e.changes?[d("b",{},e.pass),` ${h}`]:["After ",d("b",{},e.pass)]:[l]),this.
map.show(t,s.bounds,this.snapshot?null:r)}showChanges(){m("changes").hidden=this.changes.size===0,f(m("flags"),ut(this.changes)),
this.good&&(f(m("yaml"),pt(this.good.world,this.changes)),f(m("command"),this.good.world.command))}remember(){sessionStorage.
setItem("choices",JSON.stringify([this.seed,this.spare,[...this.changes],this.view]))}recall(){let t=sessionStorage.getItem(
"choices");if(!t)return;let[e,s,n,o]=JSON.parse(t);[this.seed,this.spare]=[e,s];for(let[r,a]of n)this.changes.set(r,a);Object.
assign(this.view,o)}};var nt=ct(),_=document.documentElement;_.dataset.mode=nt?"file":"live";_.dataset.theme=localStorage.getItem("theme")??(matchMedia(
"(prefers-color-scheme: dark)").matches?"dark":"light");var b=new V(nt),Bt={previous:()=>{b.step(-1)},next:()=>{b.step(1)},
result:()=>{b.look({pass:""})},"only-changes":()=>{b.look({changes:!b.view.changes})},"zoom-in":()=>{b.map.zoomBy(1.5)},
"zoom-out":()=>{b.map.zoomBy(1/1.5)},fit:()=>{b.map.fit()},random:()=>{b.chooseSeed(it())},"open-gallery":()=>{b.openGallery()},
"close-cell":()=>{b.pick(null)},reset:()=>{b.reset()},widen:()=>{m("widen").setAttribute("aria-pressed",String(document.
body.classList.toggle("wide")))},theme:()=>{localStorage.setItem("theme",_.dataset.theme=_.dataset.theme==="dark"?"light":
"dark")},"open-help":()=>{w("help",HTMLDialogElement).showModal()}};for(let[i,t]of Object.entries(Bt))m(i).onclick=t;for(let i of document.
querySelectorAll("[data-copy]"))i.onclick=async()=>{await navigator.clipboard.writeText(m(i.dataset.copy??"").textContent),
f(i,"Copied"),setTimeout(()=>{f(i,"Copy")},1200)};var Mt=w("seed",HTMLInputElement);Mt.onchange=()=>{b.chooseSeed(Mt.value.
trim())};var St=w("layer",HTMLSelectElement);St.onchange=()=>{b.look({layer:St.value})};document.onkeydown=i=>{let t=i.target instanceof
HTMLInputElement||i.target instanceof HTMLSelectElement,e=i.defaultPrevented||i.ctrlKey||i.metaKey||i.altKey;if(!(t||e||
document.querySelector("dialog[open], :popover-open")))for(let s of document.querySelectorAll("[data-keys]"))!s.dataset.
keys?.split(" ").includes(i.key)||!s.checkVisibility()||(i.preventDefault(),s.click())};b.regenerate();nt||at(b.regenerate.
bind(b),()=>{b.report(new k("offline",K))});})();
