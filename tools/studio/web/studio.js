// Generated from the TypeScript beside it by: tools/studio/test --bundle
"use strict";(()=>{function pt(i,t,e){for(let[s,n]of Object.entries(t))i.setAttribute(s,String(n));return g(i,...e),i}function g(i,...t){i.
replaceChildren(...t.filter(e=>!!e))}function h(i,t={},...e){return pt(document.createElement(i),t,e)}function $(i,t={},...e){
return pt(document.createElementNS("http://www.w3.org/2000/svg",i),t,e)}function T(i,t,e={}){let s=h("button",{type:"but\
ton",...e},i);return s.onclick=t,s}function p(i){return v(i,HTMLElement)}function v(i,t){let e=document.getElementById(i);
if(!(e instanceof t))throw new Error(`the page lacks #${i}`);return e}function Z(i){return i.split(/( )/).map(t=>t.trim()===
""?t:h("span",{class:"word"},t))}function j(i){return i.split("`").map((t,e)=>e%2===0?t:h("code",{},t))}function F(i){return`\
data:image/png;base64,${i}`}function D(i){let t=atob(i),e=new Uint8Array(t.length);for(let s=0;s<t.length;s++)e[s]=t.charCodeAt(
s);return new Blob([e])}function J(i){return i<.1?`${Math.max(1,Math.round(i*1e3))} \xB5s`:`${i<100?i.toPrecision(2):Math.
round(i)} ms`}function I(i,t){return`${i.toLocaleString("en")} ${t}${i===1?"":"s"}`}var k=class extends Error{constructor(e,s,n=[]){super(s);this.kind=e;this.diagnostics=n}kind;diagnostics},Q="Start it ag\
ain with \u201Clandweave studio\u201D, and this page will carry on.";async function E(i){let t=await fetch("ask",{method:"\
POST",body:JSON.stringify(i)}).catch(()=>{throw new k("offline",Q)});if(!t.ok){let s=t.status===409?"interrupted":t.status===
500?"crash":"mistake";throw new k(s,(await t.text()).trim()||t.statusText)}let e=await t.json();if(e.problem)throw new k(
"mistake",e.problem.message,e.problem.diagnostics);return e}function mt(){fetch("interrupt",{method:"POST",body:""}).catch(
()=>{})}async function ft(i,t){let e="-1",s=!0;for(;;)try{let n=await(await fetch(`edits?seen=${e}`)).text();n!==e&&i(),
[e,s]=[n,!0]}catch{s&&t(),[e,s]=["-1",!1],await new Promise(n=>setTimeout(n,1e3))}}function gt(){let i=document.getElementById(
"snapshot")?.textContent;return i?JSON.parse(i):null}function tt(i,t){let e=i.world.passes.findIndex(n=>n.id===t.pass),s=e>=
0&&e<i.world.made?e:i.world.made;return{...i.after[s],...t.changes?i.changes[s]:{}}}function P(i){return i.trim()!==""&&Number.isFinite(Number(i))}function st(i){return i.knobs.map(({name:t,doc:e,value:s,
min:n,max:o,choices:a})=>{let c=/^-?\d+$/.test(s)&&[n??0,o??0].every(Number.isInteger)&&(o??1/0)-(n??0)>2?"integer":"num\
ber",l=a.length>0?"choice":P(s)?c:/^(true|false)$/.test(s)?"bool":"text";return{key:t,label:t,doc:e,value:s,type:l,min:n,
max:o,choices:a}})}function et(i,t){let[e,...s]=t;return!i||e===void 0?i:i.fields?et(i.fields.find(({name:n})=>n===e),s):
et(i.item,i.type==="table"||P(e)?s:t)}function At({default:i}){if(i==null)return"";let t=e=>e.startsWith('"')?e.replace(
/^"([a-z_]\w*)"$/i,"$1"):`${e} `;return typeof i=="string"?i:JSON.stringify(i).replace(/"(?:[^"\\]|\\.)*"|[:,]/g,t)}function it(i,t){
return JSON.parse(i.declarations).find(({name:e})=>e===t.use)}function nt(i,t){let e=i.passes.find(({id:s})=>t.startsWith(
`${s}.`));return(e?ot(i,e):st(i)).find(s=>s.key===t)?.value}function ot(i,t){return(it(i,t)?.params??[]).flatMap(e=>{let s=t.
with.filter(({path:o})=>o.split(".")[0]===e.name);return(s.length>0?s:[{path:e.name,value:At(e)}]).map(({path:o,value:a})=>{
let r=et(e,o.split(".").slice(1)),c={key:`${t.id}.${o}`,label:o,doc:r?.doc?r.doc:e.doc,value:a};if(!r||r.type==="map"||a.
includes(`
`))return{...c,type:"fixed"};let{type:l,min:d,max:f,choices:u}=r;return(l==="integer"||l==="number")&&P(a)?{...c,type:l,
min:d,max:f}:a.startsWith("$")?{...c,type:"text"}:l==="tile"?{...c,type:"choice",choices:i.tiles.map(({name:m})=>m)}:l===
"bool"||l==="choice"?{...c,type:l,choices:u}:{...c,type:"text"}})})}function yt({value:i,type:t,min:e,max:s}){let n=Math.
abs(Number(i)),o=Math.max(n*4,t==="integer"?10:n===0?1:0),a=e!==void 0&&s!==void 0&&s-e<=o*6,r=a?e:Math.max(e??(Number(i)>
0?0:-o),-o),c=a?s:Math.min(s??o,o),l=t==="integer"?1:+`1e${Math.floor(Math.log10((c-r||1)/60))}`;return{min:Number((Math.
ceil(r/l-1e-9)*l).toPrecision(12)),max:c,step:l}}function rt(i){return[...i].map(([t,e])=>`${t}=${e}`)}function wt(i){let t=e=>/^[\w./=,:@+-]+$/.test(e)?e:`'${e.replaceAll(
"'","'\\''")}'`;return rt(i).map(e=>`--set ${t(e)}`).join(" ")}function Nt(i){return/^[[{"']/.test(i)||/^[\w$(.-][^:#,[\]{}]*$/.
test(i)?i:JSON.stringify(i)}function bt(i,t){let e=new Map;for(let[s,n]of t){let[o="",...a]=s.split("."),r=i.passes.find(
m=>m.id===o),c=a.pop(),l=c!==void 0&&P(c),d=["with",...a,...l?[c]:[]].map(m=>P(m)?`item ${Number(m)+1}`:m),f=c===void 0?
"params:":`# ${o}${r?` (${r.place})`:""}, ${d.join(" > ")}`,u=c===void 0?`  ${o}:
    default: `:l?"- ":`${c}: `;e.set(f,[...e.get(f)??[],u+Nt(n)])}return[...e].map(([s,n])=>[s,...n].join(`
`)).join(`
`)}var H=class{constructor(t,e,s){this.parent=t;this.changes=e;this.edited=s}parent;changes;edited;shown="";refreshers=[];show(t){
if(JSON.stringify(t)!==this.shown){this.shown=JSON.stringify(t),this.refreshers=[];let e=s=>t.find(({doc:n})=>n===s.doc)===
s;g(this.parent,...t.map(s=>this.row(s,e(s))))}this.refresh()}refresh(){for(let t of this.refreshers)t()}row(t,e){let s=h(
"span",{class:"name"},t.label),n=h("div",{class:"control","data-key":t.key,title:t.doc},s),o=this.edited;if(!o||t.type===
"fixed")return n.append(t.value.includes(`
`)?h("pre",{},t.value):h("code",{},t.value||"\u2013")),n;let a=d=>{d===""||d===t.value||P(d)&&Number(d)===Number(t.value||
NaN)?this.changes.delete(t.key):this.changes.set(t.key,d),this.refresh(),o()},r=Wt(t);for(let d of r)d.setAttribute("ari\
a-label",t.label),d.addEventListener(d.type==="range"?"input":"change",()=>{let f=d instanceof HTMLInputElement&&d.type===
"checkbox";a(f?String(d.checked):d.value.trim())});let c=()=>{a(t.value)};s.append(T("\u21BA",c,{class:"undo","aria-labe\
l":`Reset ${t.label}`,title:`Back to ${t.value||"unset"}`})),n.append(...r,h("small",{},...j(e?t.doc:""))),n.classList.toggle(
"long",t.type==="text"&&t.value.length>14);let l;return this.refreshers.push(()=>{let d=this.changes.get(t.key)??t.value;
n.classList.toggle("changed",this.changes.has(t.key));for(let f of r)f instanceof HTMLInputElement&&f.type==="checkbox"?
f.checked=d==="true":(d!==l||f.value==="")&&(f.value=d);l=d}),n}};function Wt(i){if(i.type==="bool")return[h("input",{type:"\
checkbox"})];if(i.type==="choice"){let e=new Set([...i.choices??[],i.value]);return[h("select",{},...[...e].map(s=>h("op\
tion",{value:s},s||"unset")))]}let t=h("input",{type:"text",spellcheck:"false",placeholder:"unset"});return i.type==="te\
xt"?[t]:(t.className="number",[t,h("input",{type:"range",...yt(i)})])}var at=12,B=class{constructor(t){this.choose=t;p("gallery-back").onclick=()=>{this.turn(-at)},p("gallery-next").onclick=
()=>{this.turn(at)}}choose;dialog=v("gallery",HTMLDialogElement);first=1;choice;turns=0;open(t){this.choice=t,this.dialog.
showModal(),this.turn(0)}async turn(t){let e=++this.turns;this.first=Math.max(1,this.first+t);let s=Array.from({length:at},
(n,o)=>{let a=String(this.first+o),[r,c]=[h("span",{class:"frame"}),h("span",{},`Seed ${a}`)],l=h("button",{type:"button",
"aria-pressed":String(a===this.choice?.seed)},r,c);return l.onclick=()=>{this.dialog.close(),this.choose(a)},{seed:a,frame:r,
label:c,card:l}});g(p("seeds"),...s.map(({card:n})=>n));for(let{seed:n,frame:o,label:a}of s){if(e!==this.turns||!this.dialog.
open)return;try{let{png:r,broken:c}=await E({ask:"thumbnail",...this.choice,other:n});g(o,h("img",{src:F(r),alt:""})),c&&
a.append(h("em",{},` ${c} failed`))}catch(r){g(o,h("em",{},r instanceof Error?r.message:"failed"))}}}};var x={width:168,height:54};function ct(i){return i.replace("e,","").split(",").map(Number)}function Ft(i){let t=x.height+
10,e=i.passes.map((s,n)=>[x.width/2,n*t+x.height/2]);return{width:x.width,height:e.length*t,centres:e,groups:[],arrows:[]}}
function It({centres:i,width:t},e,s){let[[n,o],[a,r]]=[i[e]??[0,0],i[s]??[0,0]],c=(C,N,L)=>i.some(([W,Rt])=>Rt===N&&(W-C)*
L>0),l=c(a,r,-1)||c(n,o,-1)&&!c(a,r,1)?1:-1,d=t/2+l*(t/2+12+4*(e%3)),[f,u]=[n,a].map(C=>C+l*x.width/2),m=o+x.height/2,y=c(
n,o,l)?[[f-l*16,m],[f-l*16,m+6]]:[[f,o+8]],w=[u,r-12],S=[...y,[d,y.at(-1)?.[1]??o],[d,w[1]],[u+l*6,w[1]]];return{from:e,
to:s,curve:Ht(S),tip:w,label:[a+l*44,r-x.height/2-7],aside:!0}}function Ht(i){return i.flatMap((t,e)=>{let[s,n]=[i[e-1],
i[e+1]];if(!s||!n)return s?[t,t,t]:[t];let[o,a]=[s,n].map(([r,c])=>{let l=Math.min(.5,7/Math.hypot(r-t[0],c-t[1]));return[
t[0]+(r-t[0])*l,t[1]+(c-t[1])*l]});return[o,o,o,t,t,a]})}function vt(i){let t=i.layout?zt(i):Ft(i);for(let{from:e,to:s}of i.
edges)t.arrows.some(n=>n.from===e&&n.to===s)||t.arrows.push(It(t,e,s));return t}function zt(i){let t=JSON.parse(i.layout),
[,,e=0,s=0]=ct(t.bb),n=c=>{let[l=0,d=0]=ct(c);return[l,s-d]},o={width:e,height:s,centres:[],groups:[],arrows:[]},a=t.objects??
[];for(let{name:c,pos:l,bb:d}of a){if(l&&(o.centres[Number(c.slice(1))]=n(l)),!d)continue;let[,f=0,u=1]=c.split("_").map(
Number),[m=0,y=0,w=0,S=0]=ct(d);o.groups.push({name:i.passes[f]?.id.split("/")[u-1]??"",box:{x:m,y:s-S,width:w-m,height:S-
y}})}let r=c=>Number(a[c]?.name.slice(1));for(let c of t.edges??[]){let[l,...d]=c.pos?.split(" ").map(n)??[];l&&c.lp&&o.
arrows.push({from:r(c.tail),to:r(c.head),curve:d,tip:l,label:n(c.lp),aside:!1})}return o}var R={x:26,y:16},jt=.8;function Dt(i,t){let e=i.passes[t],s=i.failure;return s?.pass===e?.id?"broken":s?.blamed===e?.id?
"blamed":s&&t>i.passes.findIndex(({id:n})=>n===s.pass)||e?.guarantee&&s?.guarantee===!1?"unchecked":e?.guarantee?"held":
"made"}function Jt(i,{from:t,to:e,curve:s,tip:n,label:o,aside:a}){let[r,c]=s.at(-1)??n,[l,d]=[(n[1]-c)*.45,(r-n[0])*.45],
f=i.edges.filter(u=>u.from===t&&u.to===e).map(u=>u.layer);return $("g",{class:a?"arrow aside":"arrow","data-from":t,"dat\
a-to":e},$("path",{d:`M${s.slice(0,1).join()}C${s.slice(1).join(" ")}`}),$("polygon",{points:[n,[r+l,c+d],[r-l,c-d]].join(
" ")}),$("text",{x:o[0]+3,y:o[1]+3},f.join(", ")))}function Bt(i,t,e){let s=!t.ran&&t.ms!==null,n=t.ms===null?"":J(t.ms),
o={held:"held",broken:t.guarantee?"broken":"failed",blamed:"to blame",unchecked:t.guarantee?"unknown":"not run"}[e],a=t.
id.slice(t.id.lastIndexOf("/")+1);i.className=`node ${e}`,i.dataset.ran=String(t.ran),i.title=`${t.id} (${t.use}), ${t.place}${s?
"; from the cache":""}`;let r=i.querySelector("img")??h("img",{alt:"",draggable:"false"});t.thumbnail&&r.src!==F(t.thumbnail)&&
(r.src=F(t.thumbnail)),g(i,t.thumbnail?r:h("span",{class:"badge"},{held:"\u2713",broken:"\u2715"}[e]??"\u2013"),h("span",
{class:"words"},h("b",{},a),(o??(a!==t.use&&t.use))&&h("span",{class:"kind"},o??t.use),n&&h("span",{class:s?"time cached":
"time"},s?`${n} \xB7 cached`:n)))}var _=class{constructor(t){this.choose=t;g(this.scroller,this.sheet),new ResizeObserver(
()=>{this.fit()}).observe(this.scroller)}choose;scroller=p("graph");sheet=h("div",{class:"sheet"});nodes=[];shape="";width=1;show(t){
let e=t.layout+JSON.stringify(t.passes.map(s=>s.id));e!==this.shape&&this.build(t),this.shape=e,t.passes.forEach((s,n)=>{
let o=this.nodes[n];o&&Bt(o,s,Dt(t,n))})}select(t,e){this.nodes.forEach((n,o)=>{n.setAttribute("aria-pressed",String(o===
t)),n.tabIndex=o===Math.max(t,0)?0:-1});let s=new Map;for(let n of this.sheet.querySelectorAll(".arrow")){let{from:o,to:a}=n.
dataset;n.classList.toggle("lit",[o,a].includes(String(t)))&&(n.parentNode?.append(n),n.matches(".aside")&&(n.querySelector(
"text")?.setAttribute("dy",String(-11*(s.get(a)??0))),s.set(a,(s.get(a)??0)+1)))}e&&(this.sheet.contains(document.activeElement)&&
this.nodes[t]?.focus({preventScroll:!0}),this.nodes[t]?.scrollIntoView({block:"nearest",inline:"nearest"}))}build(t){let e=vt(
t),[s,n]=[e.width+2*R.x,e.height+2*R.y];this.nodes=t.passes.map((a,r)=>{let[c,l]=e.centres[r]??[0,0],d=h("button",{type:"\
button","data-pass":a.id});return d.style.left=`${R.x+c-x.width/2}px`,d.style.top=`${R.y+l-x.height/2}px`,d.onclick=()=>{
this.choose(a.id)},d});let o=$("svg",{width:s,height:n,viewBox:`${-R.x} ${-R.y} ${s} ${n}`,"aria-hidden":"true"});for(let{
name:a,box:r}of e.groups)o.append($("rect",{...r,rx:10,class:"group"}),$("text",{x:r.x+8,y:r.y+15,class:"title"},a));for(let a of[
...e.arrows].reverse())o.append(Jt(t,a));this.sheet.replaceChildren(o,...this.nodes),this.sheet.style.width=`${s}px`,this.
width=s,document.body.style.setProperty("--graph",`${s*.92}px`),this.fit(),this.scroller.scrollLeft=(this.scroller.scrollWidth-
this.scroller.clientWidth)/2}fit(){let t=(this.scroller.clientWidth-1)/this.width;this.sheet.style.zoom=String(Math.min(
1,Math.max(jt,t))),p("widen").hidden=t>.85&&!document.body.matches(".wide")}};var _t={square:[[-.8,-.8],[.8,-.8],[.8,.8],[-.8,.8]],diamond:[[0,-1.1],[1.1,0],[0,1.1],[-1.1,0]],triangle:[[0,-1],[1,.85],
[-1,.85]],cross:[[-.36,-1],[.36,-1],[.36,-.36],[1,-.36],[1,.36],[.36,.36],[.36,1],[-.36,1],[-.36,.36],[-1,.36],[-1,-.36],
[-.36,-.36]]},Ut=150;function ht({shape:i,color:t},e){let s=document.createElement("canvas");s.width=s.height=e;let n=s.
getContext("2d");if(!n)return s;n.setTransform(e*.42,0,0,e*.42,e/2,e/2);let o=_t[i];for(let[a,r]of o??[])n.lineTo(a,r);return o||
n.arc(0,0,.95,0,2*Math.PI),n.closePath(),i==="ring"&&(n.moveTo(.42,0),n.arc(0,0,.42,0,2*Math.PI,!0)),Object.assign(n,{fillStyle:t,
strokeStyle:"#14161c",lineWidth:Math.min(.3,5/e),lineJoin:"round"}),e>=8&&n.stroke(),n.fill(),s}function lt(i,t){for(let e=0;e<
i.length;e+=2)t(i[e]??0,i[e+1]??0)}var O=class i{constructor(t,e){this.picture=t;this.cells=e}picture;cells;dust;static async of(t){
return new i(t,await createImageBitmap(D(t.png),{colorSpaceConversion:"none"}))}drawCells(t,e){this.cover(t,e,this.cells)}drawMarkers(t,e,s,n){
let{left:o,top:a,zoom:r,density:c}=e,l=u=>n||u.points.length>2*Ut,d=this.picture.markers.filter(u=>!s.has(u.kind)),f=r<4*
c;for(let{color:u,paths:m}of d){t.beginPath();for(let{closed:y,points:w}of m){let S=y?0:.5,C=t.moveTo.bind(t);lt(y?[...w,
...w.slice(0,2)]:w,(N,L)=>{C((N+S-o)*r,(L+S-a)*r),C=t.lineTo.bind(t)})}Object.assign(t,{strokeStyle:u,lineWidth:(f?1:1.5)*
c}),t.stroke()}f&&d.some(l)&&this.cover(t,e,this.dustOf(d.filter(l),s));for(let u of d){if(u.points.length===0||f&&l(u))
continue;let m=Math.round(l(u)?r*1.2:Math.max(r*1.1,9*c)),y=ht(u,m),{width:w,height:S}=t.canvas;lt(u.points,(C,N)=>{let[
L,W]=[Math.round((C+.5-o)*r-m/2),Math.round((N+.5-a)*r-m/2)];L>-m&&W>-m&&L<w&&W<S&&t.drawImage(y,L,W)})}}cover(t,{left:e,
top:s,zoom:n},o){let{x:a,y:r,width:c,height:l}=this.picture.area,[d,f]=[Math.round((a-e)*n),Math.round((r-s)*n)];t.imageSmoothingEnabled=
n<1,t.drawImage(o,d,f,Math.round((a+c-e)*n)-d,Math.round((r+l-s)*n)-f)}dustOf(t,e){if(this.dust?.hidden===e)return this.
dust.canvas;let{area:s}=this.picture,n=Object.assign(document.createElement("canvas"),{width:s.width,height:s.height}),o=new ImageData(
s.width,s.height),a=new DataView(o.data.buffer);for(let{color:r,points:c}of t){let l=parseInt(`${r.slice(1)}ff`,16);lt(c,
(d,f)=>{a.setUint32(((f-s.y)*s.width+d-s.x)*4,l)})}return n.getContext("2d")?.putImageData(o,0,0),this.dust={canvas:n,hidden:e},
n}};var M=256,Vt=256,U=2**40;function A(i,t){let e=t??{x:-U,y:-U,width:2*U,height:2*U},[s,n]=[Math.max(i.x,e.x),Math.max(i.y,
e.y)],o=Math.min(i.x+i.width,e.x+e.width)-s,a=Math.min(i.y+i.height,e.y+e.height)-n;return{x:s,y:n,width:Math.max(0,o),height:Math.
max(0,a)}}function q(i,t){let e=A(t,i);return e.width===t.width&&e.height===t.height}var V=class{constructor(t){this.arrived=
t}arrived;kept=new Map;source=null;fetching=!1;drawFrom(t){this.source=t,t||this.kept.clear()}within(t,e,s){let n=[],o;for(let a=Math.
floor(t.y/M)*M;a<t.y+t.height;a+=M)for(let r=Math.floor(t.x/M)*M;r<t.x+t.width;r+=M){let c=A({x:r,y:a,width:M,height:M},
s);if(c.width===0||c.height===0||q(e,c))continue;let l=this.kept.get(`${r},${a}`);l&&n.push({sheet:l.sheet,stale:l.source!==
this.source});let d=Math.hypot(r+M/2-t.x-t.width/2,a+M/2-t.y-t.height/2);l?.source!==this.source&&d<(o?.distance??1/0)&&
(o={region:c,distance:d})}return o&&this.source&&!this.fetching&&this.fetch(o.region,this.source,t),n}get busy(){return this.
fetching}async fetch(t,e,s){this.fetching=!0;let n=await e(t);n&&this.kept.set(`${t.x},${t.y}`,{sheet:await O.of(n),source:e}),
!n&&e===this.source&&(this.source=null);for(let[o,{sheet:a}]of this.kept){let{width:r,height:c}=A(a.picture.area,s);this.
kept.size>Vt&&r*c===0&&this.kept.delete(o)}this.fetching=!1,this.arrived()}};var G="#ff2d55",qt=64,Gt=.5,K=class{constructor(t){this.onPick=t;new ResizeObserver(()=>{this.fitted&&this.fit(),this.draw()}).
observe(this.canvas),this.listenToPointer(),this.listenToKeys()}onPick;canvas=v("map",HTMLCanvasElement);chunks=new V(this.
redraw.bind(this));home;bounds=null;streams=!1;centre=[0,0];zoom=1;fitted=!0;picked=null;hidden=new Set;queued=!1;show(t,e,s){
let n=JSON.stringify(t.picture.area)!==JSON.stringify(this.home?.picture.area);this.home=t,this.bounds=e,this.streams=s!==
null&&(e===null||!q(t.picture.area,e)),this.chunks.drawFrom(this.streams?s:null),n&&this.fit(),this.draw(),this.canvas.dataset.
pictures=String(Number(this.canvas.dataset.pictures??0)+1)}get streamedRegion(){return this.streams?A(this.seen(),this.bounds):
void 0}mark(t){this.picked=t,this.redraw()}hide(t){this.hidden=t,this.redraw()}fit(){if(!this.home)return;let{x:t,y:e,width:s,
height:n}=this.home.picture.area,o=Math.min((this.canvas.clientWidth-40)/s,(this.canvas.clientHeight-40)/n);this.moveTo(
[t+s/2,e+n/2],Math.floor(o)>o*.85?Math.floor(o):o),this.fitted=!0}zoomBy(t,e=this.centre){let s=this.zoom/this.allowed(this.
zoom*t),n=o=>e[o]+(this.centre[o]-e[o])*s;this.moveTo([n(0),n(1)],this.zoom*t)}visit([t,e]){this.moveTo([t+.5,e+.5],Math.
max(this.zoom,12))}moveTo(t,e=this.zoom){let s=this.streams?this.bounds:this.home?.picture.area,n=A({x:-(2**41),y:-(2**41),
width:2**42,height:2**42},s??null),o=(a,r,c)=>Math.min(Math.max(a,r),r+c);this.centre=[o(t[0],n.x,n.width),o(t[1],n.y,n.
height)],this.zoom=this.allowed(e),this.fitted=!1,this.redraw()}allowed(t){return Math.min(qt,Math.max(this.streams?Gt:1/
32,t))}seen(){let[t,e]=[this.canvas.clientWidth/this.zoom,this.canvas.clientHeight/this.zoom],[s,n]=[Math.floor(this.centre[0]-
t/2),Math.floor(this.centre[1]-e/2)];return{x:s,y:n,width:Math.ceil(t)+1,height:Math.ceil(e)+1}}under(t){let[e,s]=[t.offsetX-
this.canvas.clientWidth/2,t.offsetY-this.canvas.clientHeight/2];return[this.centre[0]+e/this.zoom,this.centre[1]+s/this.
zoom]}pick([t,e]){let[s,n]=[Math.floor(t),Math.floor(e)];(!this.bounds||q(this.bounds,{x:s,y:n,width:1,height:1}))&&this.
onPick([s,n])}listenToPointer(){let t=this.canvas,e;t.onpointerdown=s=>{s.button===0&&(t.setPointerCapture(s.pointerId),
e={x:s.clientX,y:s.clientY,from:this.centre,moved:!1})},t.onpointermove=s=>{if(g(p("pointer"),this.under(s).map(Math.floor).
join(", ")),!e)return;let[n,o]=[s.clientX-e.x,s.clientY-e.y];e.moved||=Math.hypot(n,o)>4,e.moved&&this.moveTo([e.from[0]-
n/this.zoom,e.from[1]-o/this.zoom])},t.onpointerup=s=>{e?.moved===!1&&this.pick(this.under(s)),e=void 0},t.onpointercancel=
t.onpointerleave=()=>{g(p("pointer")),e=void 0},t.onwheel=s=>{s.preventDefault();let n=s.deltaY*(s.deltaMode===WheelEvent.
DOM_DELTA_PIXEL?1:30);this.zoomBy(Math.exp(-n*(s.ctrlKey?.01:.002)),this.under(s))}}listenToKeys(){let t={ArrowLeft:[-1,
0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};this.canvas.onkeydown=e=>{let s=t[e.key],[n,o]=this.picked??this.centre;
if(e.key==="Enter")this.pick(this.centre);else if(s&&e.shiftKey)this.moveTo([this.centre[0]+s[0]*96/this.zoom,this.centre[1]+
s[1]*96/this.zoom]);else if(s&&(e.ctrlKey||e.metaKey))this.pick([n+s[0],o+s[1]]);else return;e.preventDefault()}}redraw(){
this.queued||(this.queued=!0,requestAnimationFrame(()=>{this.queued=!1,this.draw()}))}draw(){let{canvas:t,home:e}=this,s=devicePixelRatio,
[n,o]=[Math.round(t.clientWidth*s),Math.round(t.clientHeight*s)];(t.width!==n||t.height!==o)&&Object.assign(t,{width:n,height:o});
let a=t.getContext("2d");if(!a||!e)return;let r=this.zoom*s,c={left:this.centre[0]-n/2/r,top:this.centre[1]-o/2/r,zoom:r,
density:s},l=this.streams?this.chunks.within(this.seen(),e.picture.area,this.bounds):[],d=[...l,{sheet:e,stale:!1}];a.clearRect(
0,0,n,o);for(let{sheet:y,stale:w}of d)a.globalAlpha=w?.4:1,y.drawCells(a,c);let f=d.filter(({stale:y})=>!y).map(({sheet:y})=>y),
u=this.streams&&e.picture.markers.some(y=>y.points.length>300);for(let y of f)y.drawMarkers(a,c,this.hidden,u);let m=f.flatMap(
y=>y.picture.failure?.cells??[]);a.fillStyle=`${G}c0`;for(let[y,w]of m)a.fillRect((y-c.left)*r,(w-c.top)*r,Math.max(r,2),
Math.max(r,2));m[0]&&kt(a,c,m[0],G,26),this.picked&&kt(a,c,this.picked,"#ffffff",10),g(p("zoom"),`${Math.round(this.zoom*
100)}%`),t.dataset.chunks=this.chunks.busy?"loading":String(l.length)}};function kt(i,t,[e,s],n,o){let a=Math.max(t.zoom+
3*t.density,o*t.density);for(let[r,c]of[["#14161c",4.5],[n,2]])Object.assign(i,{strokeStyle:r,lineWidth:c*t.density,lineJoin:"\
round"}),i.strokeRect((e+.5-t.left)*t.zoom-a/2,(s+.5-t.top)*t.zoom-a/2,a,a)}var Kt=1024,Xt={png:"Picture",json:"World file",csv:"Table of cells",txt:"Glyphs",tmx:"Tiled map",tmj:"Tiled map as JSON",
tscn:"Godot scene"};function dt(i){let t=h("i",{class:"swatch"});return t.style.background=i,t}function xt(i,t,e,s){let n=t.
area.width*t.area.height,o=i.layers.find(({name:u})=>u===t.grid)?.type,[a,r]=t.range.map(u=>String(Number(u.toPrecision(
4)))),c=t.tileCounts.map((u,m)=>{let y=u>0&&u<n/100?"<1":Math.round(100*u/n),w=i.tiles[m];return w&&h("span",{class:u>0?
"":"absent"},dt(w.color),w.name,h("small",{},`${y}%`))}),l=t.markers.map(u=>{let m=h("button",{type:"button","aria-press\
ed":String(!e.has(u.kind)),title:"Show or hide"}),y=u.points.length/2+u.paths.length,w=u.points.length>0?ht(u,28):h("i",
{class:"swatch outline"});return w.style.borderColor=u.color,m.onclick=()=>{s(u.kind),m.setAttribute("aria-pressed",String(
m.getAttribute("aria-pressed")!=="true"))},g(m,w,u.kind,h("small",{},y.toLocaleString("en"))),m}),d=t.failure?.cells.length??
0,f=`${d<Kt?"":"the first "}${d.toLocaleString("en")}`;g(p("legend"),d>0&&h("span",{},dt(G),"at fault",h("small",{},f)),
...c,o==="field"&&h("span",{},t.grid,h("small",{},a),h("i",{class:"ramp"}),h("small",{},r)),o==="ids"&&h("span",{},t.grid,
h("small",{},"a colour for each id; 0 is dark")),...l),p("legend").style.minHeight=`${p("legend").offsetHeight}px`}function Mt(i,t){
let e=(n,o,a)=>{let r=T(o,t.bind(null,n));return r.append(h("code",{},`.${a}`)),r},s=i.map(n=>e(n,Xt[n]??n,n));g(p("form\
at-list"),...s,e("stages","All the stages","png"))}function Yt(i){let t=i.filter(([,e])=>e!=="");return h("dl",{},...t.flatMap(
([e,s])=>[h("dt",{},e),h("dd",{},s)]))}function St(i,t,e){let s=t?`${t.id}.`:"",n=i.metrics.filter(({name:a})=>a.startsWith(
s)).map(({name:a,value:r})=>[a.slice(s.length),r.toLocaleString("en")]),o=t?[["uses",`${t.use}, ${t.reach}`],["at",t.place],
["reads",t.reads.join(", ")],["writes",t.writes.join(", ")]]:[["size",i.bounds?`${i.bounds.width} \xD7 ${i.bounds.height}`:
"infinite"],["share code",i.code],["attempt",String(i.attempt)]];g(p("subject"),t?.id??"World"),g(p("facts"),e&&h("p",{},
...j(e)),Yt([...o,...n]))}function Ct(i,t,{history:e},s){let n=r=>{let c=i.tiles.find(({name:l})=>l===r);return h("span",
{class:"value"},c&&dt(c.color),r)},o=e.map(({pass:r,layer:c,before:l,after:d})=>{let f=T("",s.bind(null,r),{class:l===d?
"same":""}),u=l===d?["unchanged"]:[l&&n(l),l&&" \u2192 ",n(d??"removed")];return g(f,h("span",{},h("b",{},r),h("small",{},
c)),h("span",{},...u)),f});g(p("cell-name"),`Cell ${t.join(", ")}`);let a=[...p("history").children].findIndex(r=>r===document.
activeElement);g(p("history"),...o),o[a]?.focus()}function Zt({file:i,line:t,column:e,message:s,source:n}){let o=t>0&&!i.
startsWith("--set"),a=Array.from(n),r=Math.max(0,e-81),[,c="",l=""]=/^([\w$.-]+|.?)(.*)$/su.exec(a.slice(e-1,e+120).join(
""))??[];return h("div",{},h("p",{},h("code",{title:i},o?`${i.split("/").at(-1)??""}:${t}:${e}`:i)," ",s),o&&n.trim()!==
""&&h("pre",{},h("small",{},String(t)),a.slice(r,e-1).join(""),h("mark",{},c||" "),l))}function $t(i,t,e){let s={crash:"\
A plugin crashed",offline:"The studio has stopped",interrupted:"Interrupted",mistake:"That did not work"},n=i.diagnostics.
length>0?I(i.diagnostics.length,"mistake"):s[i.kind];g(p("problem"),h("header",{},h("b",{},n),t&&h("span",{},`showing th\
e last ${t.failure?"world that ran":"good world"}`),e&&T("Reset my changes",e)),...i.diagnostics.length>0?i.diagnostics.
map(Zt):[h("p",{},i.message)],i.kind==="crash"&&h("small",{},"It runs again when you rebuild the plugin or change the pi\
peline."))}function Tt(i,t,e){if(!i){g(p("problem"));return}let{pass:s,guarantee:n,message:o,heldAfter:a,blamed:r,attempts:c,
cells:l}=i,d=a?`It held after \u201C${a}\u201D and was broken by \u201C${r}\u201D.`:`It never held; the last pass that c\
ould have mended it was \u201C${r}\u201D.`;g(p("problem"),h("header",{},h("b",{},n?`The guarantee \u201C${s}\u201D is broken`:
`The pass \u201C${s}\u201D failed`),c>1&&h("span",{},`all ${c} attempts failed`)),h("p",{},o),r!==s&&h("p",{},d),h("foot\
er",{},l[0]&&T("Go to the cell",e.bind(null,l[0])),r!==s&&T(`Show what \u201C${r}\u201D changed`,t.bind(null,r))))}var Et=1500;function ut(){return String(1+Math.floor(Math.random()*999999))}var X=class{constructor(t){this.snapshot=t;let e=t?
null:this.regenerate.bind(this);this.knobs=new H(p("knobs"),this.changes,e),this.parameters=new H(p("parameters"),this.changes,
e),t||this.recall()}snapshot;map=new K(this.pick.bind(this));view={pass:"",layer:"",changes:!1};changes=new Map;graph=new _(
t=>{this.look({pass:t===this.view.pass?"":t})});gallery=new B(this.chooseSeed.bind(this));knobs;parameters;seed="";spare=Number(
ut());good;problem;reported="";listed="";cell=null;hidden=new Set;wanted={world:!1,picture:!1,history:!1};working=!1;startedAt=0;regenerate(){
this.showChanges(),this.want("world"),setTimeout(()=>{this.wanted.world&&performance.now()-this.startedAt>=Et&&mt()},Et+
50)}chooseSeed(t){this.seed=t,this.regenerate()}look(t){Object.assign(this.view,t),this.showSelection(!0),this.want("pic\
ture")}step(t){let e=[...this.good?.world.passes.map(({id:s})=>s)??[],""];this.look({pass:e.at((e.indexOf(this.view.pass)+
t)%e.length)??""})}pick(t){this.snapshot||(this.cell=t,this.map.mark(t),t?this.want("history"):p("cell").hidden=!0)}reset(){
this.changes.clear(),this.knobs.refresh(),this.parameters.refresh(),this.regenerate()}openGallery(){this.good&&!this.snapshot&&
this.gallery.open(this.good.choice)}report(t){let e=t instanceof k?t:new k("mistake",String(t));if(e.kind==="interrupted"&&
this.wanted.world)return;let s=e.message+String(this.changes.size);s!==this.reported&&(this.reported=s,$t(e,this.good?.world,
this.changes.size>0&&e.kind!=="offline"?this.reset.bind(this):null))}want(t){this.wanted[t]=!0,this.working||this.work()}async work(){
for(this.working=!0,document.body.dataset.state="busy";Object.values(this.wanted).includes(!0);){let{world:t,picture:e}=this.
wanted;this.wanted={world:!1,picture:!1,history:!1},this.startedAt=performance.now();try{t?await this.fetchWorld():e&&await this.
fetchPicture(),this.wanted.world||await this.fetchHistory()}catch(s){t&&s instanceof k&&(this.problem=s),this.report(this.
problem??s)}}this.working=!1,document.body.dataset.state="idle",this.problem?.diagnostics.some(({file:t})=>!t.startsWith(
"--set"))&&this.retryLater(this.problem)}retryLater(t){setTimeout(()=>{this.problem===t&&this.want("world")},1e3)}async fetchWorld(){
let[t,e]=[rt(this.changes),{...this.view}],{world:s,picture:n}=this.snapshot?{world:this.snapshot.world,picture:tt(this.
snapshot,e)}:await E({ask:"world",seed:this.seed,spare:this.spare,set:t,view:e}),o=await O.of(n);this.good&&this.yieldToFile(
this.good.world,s),this.good={world:s,choice:{seed:s.seed,set:t}},this.problem=void 0,s.passes.some(({id:a})=>a===this.view.
pass)||(this.view.pass=""),s.layers.some(({name:a})=>a===this.view.layer)||(this.view.layer=""),this.showWorld(s),this.showPicture(
o,e)}yieldToFile(t,e){let s=[...this.changes.keys()].filter(n=>nt(t,n)!==nt(e,n));for(let n of s)this.changes.delete(n);
s.length>0&&this.want("world")}async fetchPicture(){if(!this.good)return;let t={...this.view},e=this.snapshot?tt(this.snapshot,
t):await E({ask:"picture",...this.good.choice,view:t});this.showPicture(await O.of(e),t)}async fetchHistory(){let{good:t,
cell:e}=this;if(!t||!e)return;let{bounds:s}=t.world;if(s&&(e[0]<0||e[1]<0||e[0]>=s.width||e[1]>=s.height)){this.pick(null);
return}Ct(t.world,e,await E({ask:"history",...t.choice,cell:e}),n=>{this.look({pass:n})}),p("cell").hidden=this.cell===null}async download(t){
p("formats").hidePopover();try{let e={ask:"export",...this.good?.choice,format:t,view:this.view,region:this.map.streamedRegion};
for(let{name:s,bytes:n}of(await E(e)).files){let o=URL.createObjectURL(D(n));h("a",{href:o,download:s}).click(),setTimeout(
URL.revokeObjectURL.bind(URL,o),6e4)}}catch(e){this.report(e)}}showWorld(t){document.body.classList.remove("empty"),document.
title=`${t.name} \xB7 Landweave`,g(p("name"),t.name);let e=t.passes.filter(n=>n.ran).length;g(p("status"),this.snapshot?
`seed ${t.seed}`:`${e} of ${t.passes.length} ran in ${J(t.ms)}`);let s=v("seed",HTMLInputElement);document.activeElement!==
s&&(s.value=this.seed||t.seed),this.showMenus(t),p("tuning").hidden=t.knobs.length===0,this.knobs.show(st(t)),this.graph.
show(t),this.showSelection(!1),this.showChanges(),this.showFailureOf(t.failure)}showMenus({layers:t,formats:e}){if(JSON.
stringify(t)===this.listed)return;this.listed=JSON.stringify(t);let s=t.map(({name:n,type:o})=>h("option",{value:n},`${n}\
 (${o})`));g(p("layer"),h("option",{value:""},"Automatic layer"),...s),Mt(e,n=>{this.download(n)})}showFailureOf(t){this.
reported="",Tt(t,s=>{this.look({pass:s,changes:!0})},s=>{this.map.visit(s),this.pick(s)})}showSelection(t){if(!this.good)
return;let{world:e}=this.good,s=e.passes.findIndex(({id:a})=>a===this.view.pass),n=e.passes[s];this.graph.select(s,t),St(
e,n,(n&&it(e,n)?.summary)??""),this.parameters.show(n?ot(e,n):[]),v("layer",HTMLSelectElement).value=this.view.layer,p("\
result").setAttribute("aria-pressed",String(!n));let o=v("only-changes",HTMLButtonElement);o.disabled=s<0||s>=e.made,o.setAttribute(
"aria-pressed",String(this.view.changes&&!o.disabled)),this.snapshot||this.remember()}showPicture(t,e){if(!this.good)return;
let{world:s,choice:n}=this.good,{picture:o}=t,a=async u=>{try{let m=await E({ask:"picture",...n,view:e,region:u,range:o.
range});return m.failure&&!this.problem&&this.showFailureOf(m.failure),m}catch(m){return this.report(this.problem??m),null}};
xt(s,o,this.hidden,u=>{let m=[...this.hidden].filter(y=>y!==u);this.map.hide(this.hidden=new Set(this.hidden.has(u)?m:[...m,
u]))});let r=s.passes.slice(0,s.made).some(({id:u})=>u===e.pass),c=o.markers.reduce((u,{points:m,paths:y})=>u+m.length/2+
y.length,0),l=`changed ${I(o.changedCells,"cell")}${c>0?` and ${I(c,"feature")}`:""}`,d=s.failure?"The broken world":"Th\
e finished world";g(p("caption"),...r?e.changes?[h("b",{},e.pass),` ${l}`]:["After ",h("b",{},e.pass)]:[d]),this.map.show(
t,s.bounds,this.snapshot?null:a);let f=this.map.streamedRegion?"The cells in view":"The whole map";g(p("exported"),`${f}\
, ${r?`after \u201C${e.pass}\u201D`:"after all passes"}`)}showChanges(){p("changes").hidden=this.changes.size===0,g(p("f\
lags"),...Z(wt(this.changes))),this.good&&(g(p("yaml"),bt(this.good.world,this.changes)),g(p("command"),...Z(this.good.world.
command)))}remember(){sessionStorage.setItem("choices",JSON.stringify([this.seed,this.spare,[...this.changes],this.view]))}recall(){
let t=sessionStorage.getItem("choices");if(!t)return;let[e,s,n,o]=JSON.parse(t);[this.seed,this.spare]=[e,s];for(let[a,r]of n)
this.changes.set(a,r);Object.assign(this.view,o)}};var Y=gt(),z=document.documentElement;z.dataset.mode=Y?"file":"live";var Ot=Y?null:localStorage;z.dataset.theme=Ot?.getItem(
"theme")??(matchMedia("(prefers-color-scheme: dark)").matches?"dark":"light");var b=new X(Y),Qt={previous:()=>{b.step(-1)},
next:()=>{b.step(1)},result:()=>{b.look({pass:""})},"only-changes":()=>{b.look({changes:!b.view.changes})},"zoom-in":()=>{
b.map.zoomBy(1.5)},"zoom-out":()=>{b.map.zoomBy(1/1.5)},fit:()=>{b.map.fit()},random:()=>{b.chooseSeed(ut())},"open-gall\
ery":()=>{b.openGallery()},"close-cell":()=>{b.pick(null)},reset:()=>{b.reset()},widen:()=>{p("widen").setAttribute("ari\
a-pressed",String(document.body.classList.toggle("wide")))},theme:()=>{z.dataset.theme=z.dataset.theme==="dark"?"light":
"dark",Ot?.setItem("theme",z.dataset.theme)},"open-help":()=>{v("help",HTMLDialogElement).showModal()}};for(let[i,t]of Object.
entries(Qt))p(i).onclick=t;for(let i of document.querySelectorAll("[data-copy]")){let t=i.textContent;i.onclick=async()=>{
await navigator.clipboard.writeText(p(i.dataset.copy??"").textContent),g(i,"Copied"),setTimeout(()=>{g(i,t)},1200)}}var Pt=v(
"seed",HTMLInputElement);Pt.onchange=()=>{b.chooseSeed(Pt.value.trim())};var Lt=v("layer",HTMLSelectElement);Lt.onchange=
()=>{b.look({layer:Lt.value})};document.onkeydown=i=>{let{target:t}=i,e=t instanceof HTMLInputElement||t instanceof HTMLSelectElement,
s=i.defaultPrevented||i.ctrlKey||i.metaKey||i.altKey;if(e&&i.key==="Escape"&&t.blur(),!(e||s||document.querySelector("di\
alog[open], :popover-open")))for(let n of document.querySelectorAll("[data-keys]"))!n.dataset.keys?.split(" ").includes(
i.key)||!n.checkVisibility()||(i.preventDefault(),n.click())};Y?b.regenerate():ft(b.regenerate.bind(b),()=>{b.report(new k(
"offline",Q))});})();
