export function LessonsDialog() {
  return null;
}

export function LessonPanel() {
  return null;
}
