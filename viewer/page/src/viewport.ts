import {
  Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Raycaster, Scene, Sphere, Vector2,
  Vector3, WebGLRenderer, type Box3,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** Farther than this from the origin, single precision would make the picture jitter. */
const originReachM = 1000;
/** A press that moves farther than this turns the camera, and picks nothing. */
const clickSlopPx = 4;

/** The canvas and its camera. It paints only after a change. */
export class Viewport {
  readonly scene = new Scene();
  /** The place in the world from which everything in the scene is measured. */
  readonly origin = new Vector3();
  onClick?: (ray: Raycaster) => void;

  private readonly camera = new PerspectiveCamera(45);
  private readonly renderer: WebGLRenderer;
  private readonly orbit: OrbitControls;
  private paintDue = false;

  constructor(private readonly canvas: HTMLCanvasElement) {
    // The buffer is kept so that the browser can save the picture.
    this.renderer = new WebGLRenderer({ canvas, antialias: true, preserveDrawingBuffer: true });
    const sun = new DirectionalLight(0xffffff, 1.9);
    sun.position.set(2, 5, 3);
    this.scene.background = new Color(0x11151a);
    this.scene.add(sun, new HemisphereLight(0xffffff, 0x30343c, 1.3));
    this.camera.position.set(3, 3, 6);
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.addEventListener("change", () => this.paintSoon());
    new ResizeObserver(() => this.paintSoon()).observe(canvas);

    const pressed = new Vector2();
    canvas.addEventListener("pointerdown", (event) => pressed.set(event.offsetX, event.offsetY));
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      if (pressed.distanceTo(new Vector2(offsetX, offsetY)) > clickSlopPx) return;
      const ray = new Raycaster();
      ray.setFromCamera(new Vector2(2 * offsetX / canvas.clientWidth - 1,
        1 - 2 * offsetY / canvas.clientHeight), this.camera);
      this.onClick?.(ray);
    });
  }

  /** Moves the camera without turning it. That may move the origin. */
  lookAt(point: Vector3, distance = this.orbit.getDistance()): void {
    const offset = this.camera.position.clone().sub(this.orbit.target).setLength(distance);
    if (point.distanceTo(this.origin) > originReachM) this.origin.copy(point);
    this.orbit.target.subVectors(point, this.origin);
    this.camera.position.addVectors(this.orbit.target, offset);
    this.orbit.update();
  }

  fit(bounds: Box3): void {
    if (bounds.isEmpty()) return;
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    const narrowing = Math.min(1, this.canvas.clientWidth / this.canvas.clientHeight || 1);
    this.lookAt(center, 2.4 * radius / narrowing);
  }

  paintSoon(): void {
    if (this.paintDue) return;
    this.paintDue = true;
    requestAnimationFrame(() => {
      this.paintDue = false;
      this.paint();
    });
  }

  private paint(): void {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (this.renderer.getPixelRatio() !== devicePixelRatio ||
        !this.renderer.getSize(new Vector2()).equals(new Vector2(width, height))) {
      this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    }
    const distance = this.orbit.getDistance();
    Object.assign(this.camera,
      { aspect: width / height, near: distance / 50, far: distance * 1e3 });
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    const { calls, triangles } = this.renderer.info.render;
    Object.assign(this.canvas.dataset, { drawCalls: calls, triangles });
  }
}
